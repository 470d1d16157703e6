//! Maps of any size, with what Tiled says of their tiles and objects.

/// The tiles of all the maps in one set of assets.
#[derive(Debug)]
pub struct Tileset {
    /// The side of a tile: 8 or 16 pixels.
    pub tile_size: u8,
    /// The tiles as pattern memory holds them, eight pixels to a number.
    pub pixels: &'static [u32],
}

/// What a background shows. It repeats in all directions.
#[derive(Debug)]
pub struct TileMap {
    /// Its tiles.
    pub tileset: &'static Tileset,
    /// Its width in those tiles.
    pub columns: u16,
    /// Its height in those tiles.
    pub rows: u16,
    /// Row by row: each tile's number, palette block and flips, as the hardware has them.
    pub cells: &'static [u16],
    /// The kinds of tile that Tiled has a class or properties for.
    pub kinds: &'static [TileKind],
    /// For each cell, 0 or one more than the number of its kind. Empty if there are no kinds.
    pub cell_kinds: &'static [u8],
}

impl TileMap {
    /// Its width in pixels.
    pub const fn width(&self) -> u32 {
        self.columns as u32 * self.tileset.tile_size as u32
    }

    /// Its height in pixels.
    pub const fn height(&self) -> u32 {
        self.rows as u32 * self.tileset.tile_size as u32
    }

    /// What Tiled says of the tile at a pixel, if that is inside and it says anything.
    #[inline]
    pub fn kind_at(&self, x: i32, y: i32) -> Option<&'static TileKind> {
        let shift = if self.tileset.tile_size == 8 { 3 } else { 4 };
        let column = u16::try_from(x >> shift).ok().filter(|&column| column < self.columns)?;
        let row = u16::try_from(y >> shift).ok()?;
        let cell = usize::from(row) * usize::from(self.columns) + usize::from(column);
        self.kinds.get(usize::from(self.cell_kinds.get(cell)?.checked_sub(1)?))
    }
}

/// What a tileset says of one of its tiles.
#[derive(Debug)]
pub struct TileKind {
    /// Its class, which older versions of Tiled call its type.
    pub class: &'static str,
    /// Its custom properties.
    pub properties: Properties,
}

/// Something on an object layer.
#[derive(Debug)]
pub struct Object {
    /// The number by which properties refer to it.
    pub id: u32,
    /// The name of its layer.
    pub layer: &'static str,
    /// Its name.
    pub name: &'static str,
    /// Its class, or else that of its tile.
    pub class: &'static str,
    /// Its left edge, in the map's pixels.
    pub x: i32,
    /// Its top edge. That of a tile object too, which Tiled places by its bottom.
    pub y: i32,
    /// Its width, or 0 for a point or a line.
    pub width: u32,
    /// Its height, or 0 for a point or a line.
    pub height: u32,
    /// Clockwise, in degrees.
    pub rotation: i16,
    /// The corners of a polygon or a polyline, from `x` and `y`.
    pub points: &'static [(i32, i32)],
    /// Its custom properties, with those of its tile.
    pub properties: Properties,
}

/// Custom properties, in the order of their names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Properties(pub &'static [(&'static str, Value)]);

/// The value of a custom property.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `int`, an `object` by its id, or a `color` as `0xAARRGGBB`.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `string` or a `file`.
    Text(&'static str),
    /// A `list`.
    List(&'static [Value]),
    /// The members of a custom class.
    Class(Properties),
}

impl Properties {
    /// The value of this name.
    pub fn get(self, name: &str) -> Option<Value> {
        self.0.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// The whole number of this name.
    pub fn int(self, name: &str) -> Option<i32> {
        if let Value::Int(number) = self.get(name)? { Some(number) } else { None }
    }

    /// The text of this name.
    pub fn text(self, name: &str) -> Option<&'static str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// Whether there is a `bool` of this name, and it is true.
    pub fn is_set(self, name: &str) -> bool {
        matches!(self.get(name), Some(Value::Bool(true)))
    }
}
