//! Tiled's maps. The layers are drawn as Tiled draws them, and that picture is cut into tiles.
//!
//! Reference: "TMX Map Format" in Tiled's manual.

mod objects;
mod tiles;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;

use tiled::{ChunkData, Layer, LayerTile, LayerType, Loader, Orientation, RenderOrder, TileLayer};

use super::{Image, Kinds};
use crate::error::{Error, Result, bail};
use crate::files::{self, Files};
use tiles::Pictures;

pub(crate) struct Map {
    pub(crate) image: Image,
    pub(crate) kinds: Kinds,
    /// The Rust source of each.
    pub(crate) objects: Vec<String>,
}

/// A layer that is no group, with what its groups add.
#[derive(Clone, Copy)]
struct Leaf<'map> {
    layer: Layer<'map>,
    offset: [f32; 2],
    parallax: [f32; 2],
    is_visible: bool,
    is_blended: bool,
    is_chosen: bool,
}

/// `names` chooses layers, or all if it is empty. `cell_size` is that of the hardware's tiles.
pub(crate) fn read(files: &mut Files, path: &Path, names: &[&str], cell_size: u32) -> Result<Map> {
    let map = load(files, path)?;
    if map.orientation != Orientation::Orthogonal {
        bail!("the map is {}, and backgrounds are orthogonal", map.orientation);
    }
    let (mut leaves, mut known) = (Vec::new(), Vec::new());
    for layer in map.layers() {
        flatten(layer, None, names, &mut leaves, &mut known);
    }
    if let Some(missing) = names.iter().find(|&name| !known.iter().any(|it| it == name)) {
        bail!("it has no layer {missing:?}, only {known:?}");
    }

    let grid = [map.tile_width as i32, map.tile_height as i32];
    let (origin, [columns, rows]) = extent(&map, &leaves);
    let size = [columns.saturating_mul(map.tile_width), rows.saturating_mul(map.tile_height)];
    let mut image = Image::blank(size[0], size[1])?;
    let (mut kinds, mut objects) = (KindGrid::new(size, cell_size), Vec::new());
    let mut pictures = Pictures::new(files);
    leaves.retain(|leaf| leaf.is_chosen);
    check_one_plane(&leaves)?;
    for leaf in leaves {
        let shift = [0, 1].map(|axis| leaf.offset[axis].round() as i32 - origin[axis] * grid[axis]);
        match leaf.layer.layer_type() {
            LayerType::Tiles(layer) => {
                for (place, tile) in tiles_of(&map, &layer) {
                    let [left, top] = [0, 1].map(|axis| place[axis] * grid[axis] + shift[axis]);
                    kinds.mark(&tile, [left, top], grid)?;
                    if leaf.is_visible {
                        // A tile that is larger than the grid stands on its cell's bottom left.
                        let (picture, set) = (pictures.tile(&tile)?, tile.get_tileset());
                        let top = top + grid[1] - picture.height as i32;
                        image.draw(picture, [left + set.offset_x, top + set.offset_y]);
                    }
                }
            }
            LayerType::Image(layer) => {
                if let Some(source) = layer.image.as_ref().filter(|_| leaf.is_visible) {
                    draw_repeated(
                        &mut image,
                        pictures.file(source)?,
                        shift,
                        [layer.repeat_x, layer.repeat_y],
                    );
                }
            }
            LayerType::Objects(layer) => {
                objects.extend(
                    layer.objects().map(|it| objects::source(&it, &leaf.layer.name, shift)),
                );
            }
            LayerType::Group(_) => {}
        }
    }
    Ok(Map { image, kinds: kinds.finish(), objects })
}

fn load(files: &mut Files, path: &Path) -> Result<tiled::Map> {
    let (files, failure) = (RefCell::new(files), RefCell::new(None));
    let open = |path: &Path| {
        let text =
            files.borrow_mut().read(path).map(|bytes| files::text(&bytes)).and_then(|text| {
                if text.trim_start().starts_with('{') {
                    let error = Error::new("it is JSON: in Tiled, save it as TMX, TSX or TX");
                    return crate::error::InFile::in_file(Err(error), path);
                }
                Ok(text)
            });
        text.map(Cursor::new)
            .map_err(|error| io::Error::other(failure.borrow_mut().insert(error).clone()))
    };
    let loaded = Loader::with_reader(open).load_tmx_map(path);
    loaded.map_err(|error| {
        failure.take().unwrap_or_else(|| match error {
            tiled::Error::InvalidEncodingFormat { compression: Some(name), .. } => Error::new(format!(
                "its layers are compressed with {name}: in the map's properties, choose CSV or zlib"
            )),
            other => Error::new(format!("cannot read it as a Tiled map: {other}")),
        })
    })
}

fn flatten<'map>(
    layer: Layer<'map>,
    group: Option<&Leaf>,
    names: &[&str],
    leaves: &mut Vec<Leaf<'map>>,
    known: &mut Vec<String>,
) {
    let is_named = names.contains(&layer.name.as_str());
    let is_tinted =
        layer.tint_color.is_some_and(|it| [it.red, it.green, it.blue, it.alpha] != [255; 4]);
    let (offset, parallax) = group.map_or(([0.0; 2], [1.0; 2]), |it| (it.offset, it.parallax));
    let leaf = Leaf {
        layer,
        offset: [offset[0] + layer.offset_x, offset[1] + layer.offset_y],
        parallax: [parallax[0] * layer.parallax_x, parallax[1] * layer.parallax_y],
        is_visible: is_named || layer.visible && group.is_none_or(|it| it.is_visible),
        is_blended: layer.opacity < 1.0 || is_tinted || group.is_some_and(|it| it.is_blended),
        is_chosen: is_named || group.map_or(names.is_empty(), |it| it.is_chosen),
    };
    known.push(layer.name.clone());
    match layer.layer_type() {
        LayerType::Group(inner) => {
            inner.layers().for_each(|it| flatten(it, Some(&leaf), names, leaves, known));
        }
        _ => leaves.push(leaf),
    }
}

fn check_one_plane(leaves: &[Leaf]) -> Result<()> {
    let is_drawn =
        |it: &&Leaf| it.is_visible && !matches!(it.layer.layer_type(), LayerType::Objects(_));
    let drawn: Vec<&Leaf> = leaves.iter().filter(is_drawn).collect();
    if let Some(Leaf { layer, .. }) = drawn.iter().find(|leaf| leaf.is_blended) {
        bail!(
            "the layer {:?} has an opacity or a tint, which a background cannot show: remove that, or hide it",
            layer.name
        );
    }
    let differs =
        |leaf: &&&Leaf| leaf.parallax.map(f32::to_bits) != drawn[0].parallax.map(f32::to_bits);
    if let Some(other) = drawn.iter().find(differs) {
        bail!(
            "the layers {:?} and {:?} scroll at different speeds: import each with `tiled_layers`",
            drawn[0].layer.name,
            other.layer.name
        );
    }
    Ok(())
}

/// The first column and row, and how many there are. An infinite map reaches from (0, 0) to its
/// tiles, whichever layers are chosen.
fn extent(map: &tiled::Map, leaves: &[Leaf]) -> ([i32; 2], [u32; 2]) {
    if !map.infinite() {
        return ([0, 0], [map.width, map.height]);
    }
    let layers = leaves.iter().filter_map(|leaf| leaf.layer.as_tile_layer());
    let places: Vec<[i32; 2]> =
        layers.flat_map(|layer| tiles_of(map, &layer)).map(|(place, _)| place).collect();
    let first = [0, 1].map(|axis| places.iter().map(|it| it[axis]).fold(0, i32::min));
    let last = [0, 1].map(|axis| places.iter().map(|it| it[axis]).fold(first[axis], i32::max));
    (first, [0, 1].map(|axis| last[axis].abs_diff(first[axis]) + 1))
}

/// Each tile with its column and row, in the order of drawing.
fn tiles_of<'map>(map: &tiled::Map, layer: &TileLayer<'map>) -> Vec<([i32; 2], LayerTile<'map>)> {
    let block = |[left, top]: [i32; 2], [width, height]: [i32; 2]| {
        (top..top + height).flat_map(move |y| (left..left + width).map(move |x| [x, y]))
    };
    let mut places: Vec<[i32; 2]> = match layer {
        TileLayer::Finite(_) => block([0, 0], [map.width as i32, map.height as i32]).collect(),
        TileLayer::Infinite(layer) => {
            let size @ [width, height] = [ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32];
            layer.chunks().flat_map(|((x, y), _)| block([x * width, y * height], size)).collect()
        }
    };
    places.sort_by_key(|&[x, y]| match map.render_order {
        RenderOrder::RightDown => [y, x],
        RenderOrder::RightUp => [-y, x],
        RenderOrder::LeftDown => [y, -x],
        RenderOrder::LeftUp => [-y, -x],
    });
    places.into_iter().filter_map(|[x, y]| Some(([x, y], layer.get_tile(x, y)?))).collect()
}

fn draw_repeated(image: &mut Image, picture: &Image, corner: [i32; 2], repeats: [bool; 2]) {
    let (steps, ends) = ([picture.width, picture.height], [image.width, image.height]);
    let [xs, ys] = [0, 1].map(|axis| {
        let (start, step) = (corner[axis], steps[axis] as i32);
        let range = if repeats[axis] {
            start.rem_euclid(step) - step..ends[axis] as i32
        } else {
            start..start + 1
        };
        range.step_by(step as usize)
    });
    ys.for_each(|y| xs.clone().for_each(|x| image.draw(picture, [x, y])));
}

/// Gives each of the hardware's cells the kind of the topmost tile that has one, and covers its middle.
struct KindGrid {
    kinds: Kinds,
    size: [i32; 2],
    cell_size: i32,
}

impl KindGrid {
    fn new(pixels: [u32; 2], cell_size: u32) -> Self {
        let size = pixels.map(|it| it.div_ceil(cell_size) as i32);
        let kinds = Kinds { kinds: Vec::new(), cells: vec![0; (size[0] * size[1]) as usize] };
        Self { kinds, size, cell_size: cell_size as i32 }
    }

    fn mark(&mut self, tile: &LayerTile, corner: [i32; 2], grid: [i32; 2]) -> Result<()> {
        let Some(kind) = tile.get_tile().and_then(|tile| objects::tile_kind(&tile)) else {
            return Ok(());
        };
        let (Kinds { kinds, cells }, cell_size) = (&mut self.kinds, self.cell_size);
        let (id, set) = (tile.id(), &tile.get_tileset().name);
        if grid[0].min(grid[1]) < cell_size {
            bail!(
                "tile {id} of {set:?} has a class or properties, but is smaller than this screen's {cell_size} x {cell_size} tiles"
            );
        }
        let number = kinds.iter().position(|it| *it == kind).unwrap_or(kinds.len());
        let Ok(mark) = u8::try_from(number + 1) else {
            bail!(
                "tile {id} of {set:?} is beyond the limit of 255 with different classes or properties"
            );
        };
        kinds.extend((number == kinds.len()).then_some(kind));
        let [columns, rows] = [0, 1].map(|axis| {
            let cell = |pixel: i32| {
                (pixel + cell_size / 2 - 1).div_euclid(cell_size).clamp(0, self.size[axis])
            };
            cell(corner[axis])..cell(corner[axis] + grid[axis])
        });
        for row in rows {
            columns.clone().for_each(|column| cells[(row * self.size[0] + column) as usize] = mark);
        }
        Ok(())
    }

    fn finish(self) -> Kinds {
        if self.kinds.kinds.is_empty() { Kinds::default() } else { self.kinds }
    }
}
