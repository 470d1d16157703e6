//! Objects, classes and custom properties, as Rust source.

use std::collections::BTreeMap;

use tiled::{Object, ObjectAlignment, ObjectShape, Properties, PropertyValue, TileData};

use crate::output::array;

const ENGINE: &str = "x68kit_sdk::engine";

/// `shift` is where the layer's (0, 0) is in the map.
pub(super) fn source(object: &Object, layer: &str, shift: [i32; 2]) -> String {
    let (mut size, mut corners) = ([0.0; 2], &[][..]);
    match &object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => size = [*width, *height],
        ObjectShape::Polyline { points } | ObjectShape::Polygon { points } => corners = points,
        ObjectShape::Point(..) => {}
    }
    let anchor =
        object.get_tile().map_or([0.0; 2], |tile| anchor(tile.get_tileset().object_alignment));
    let [x, y] = [0, 1].map(|axis| {
        ([object.x, object.y][axis] - anchor[axis] * size[axis]).round() as i32 + shift[axis]
    });
    let [width, height] = size.map(|it| it.round() as u32);

    let tile = object.get_tile().and_then(|tile| tile.get_tile());
    let inherited = tile.as_ref().map_or("", |tile| &tile.user_type);
    let class = if object.user_type.is_empty() { inherited } else { &object.user_type };
    let mut all = tile.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default();
    all.extend(object.properties.clone());
    format!(
        "{ENGINE}::Object {{ id: {}, layer: {layer:?}, name: {:?}, class: {class:?}, x: {x}, y: {y}, width: {width}, \
         height: {height}, rotation: {}, points: &{}, properties: {} }}",
        object.id(),
        object.name,
        (object.rotation % 360.0).round() as i16,
        array(corners.iter().map(|(x, y)| format!("({}, {})", x.round() as i32, y.round() as i32))),
        properties(&all),
    )
}

/// The point of a tile object that its position names, as fractions of its size.
fn anchor(alignment: ObjectAlignment) -> [f32; 2] {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}

/// Nothing, for a tile that has neither a class nor properties.
pub(super) fn tile_kind(tile: &TileData) -> Option<String> {
    let class = &tile.user_type;
    (!class.is_empty() || !tile.properties.is_empty()).then(|| {
        format!(
            "{ENGINE}::TileKind {{ class: {class:?}, properties: {} }}",
            properties(&tile.properties)
        )
    })
}

fn properties(properties: &Properties) -> String {
    let sorted: BTreeMap<_, _> = properties.iter().collect();
    let pairs = array(sorted.into_iter().map(|(name, it)| format!("({name:?}, {})", value(it))));
    format!("{ENGINE}::Properties(&{pairs})")
}

fn value(property: &PropertyValue) -> String {
    let variant = match property {
        PropertyValue::BoolValue(it) => format!("Bool({it})"),
        PropertyValue::IntValue(it) => format!("Int({it})"),
        PropertyValue::ObjectValue(it) => format!("Int({})", *it as i32),
        PropertyValue::ColorValue(it) => {
            format!("Int({})", i32::from_be_bytes([it.alpha, it.red, it.green, it.blue]))
        }
        PropertyValue::FloatValue(it) => format!("Float(f32::from_bits({:#X}))", it.to_bits()),
        PropertyValue::StringValue(it) | PropertyValue::FileValue(it) => format!("Text({it:?})"),
        PropertyValue::ListValue(items) => format!("List(&{})", array(items.iter().map(value))),
        PropertyValue::ClassValue { properties: members, .. } => {
            format!("Class({})", properties(members))
        }
    };
    format!("{ENGINE}::Value::{variant}")
}
