//! Tiled's JSON formats (`.tmj`, `.tsj`) as the elements that its XML has, so that one reader serves both.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::sync::Arc;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::xml::{Element, SAVE_AGAIN};
use crate::document::{Fault, Source, Span};

/// A map, a tileset, a tile, a layer, a chunk or a property.
#[derive(Debug, Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Object {
    tilesets: Vec<Self>,
    tiles: Vec<Self>,
    layers: Vec<Self>,
    chunks: Option<Vec<Self>>,
    properties: Vec<Self>,
    objects: Vec<serde::de::IgnoredAny>,
    data: Option<TileData>,
    #[serde(flatten)]
    attributes: BTreeMap<String, Value>,
}

/// A layer's tiles as XML holds them: Base64, or numbers with commas.
#[derive(Debug)]
struct TileData(String);

/// Parses a file whose outermost object should be a `name`: "map" or "tileset".
pub(super) fn parse(source: &Arc<Source>, name: &'static str) -> Result<Option<Element>, Fault> {
    let root: Object = serde_json::from_str(&source.text).map_err(|error| {
        let lines = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        Span::new(source, at..at + 1).fault(format!("this is not Tiled's JSON: {error}")).hint(SAVE_AGAIN)
    })?;
    let is_other = root.attributes.get("type").is_some_and(|kind| kind != name);
    Ok((!is_other).then(|| root.into_element(name, &Span::new(source, 0..1))))
}

impl Object {
    fn into_element(self, name: &'static str, at: &Span) -> Element {
        let all = |objects: Vec<Self>, name| objects.into_iter().map(move |object| object.into_element(name, at));
        let attributes = self.attributes.into_iter().filter_map(|(key, value)| match value {
            Value::String(text) => Some((key, text)),
            Value::Bool(flag) => Some((key, u8::from(flag).to_string())),
            Value::Number(number) => Some((key, number.as_f64()?.to_string())),
            _ => None,
        });
        let mut element = Element { attributes: attributes.collect(), ..Element::new(name, at.clone()) };
        let text = self.data.map(|data| data.0);
        if name == "chunk" {
            element.text = text.unwrap_or_default();
        } else if text.is_some() || self.chunks.is_some() {
            let formats = [("encoding", "csv"), ("compression", "")];
            let format =
                formats.map(|(key, usual)| (key.to_owned(), element.attribute(key).unwrap_or(usual).to_owned()));
            let (text, children) = (text.unwrap_or_default(), all(self.chunks.unwrap_or_default(), "chunk").collect());
            element.children.push(Element {
                attributes: format.into(),
                text,
                children,
                ..Element::new("data", at.clone())
            });
        }
        if !self.properties.is_empty() {
            let children = all(self.properties, "property").collect();
            element.children.push(Element { children, ..Element::new("properties", at.clone()) });
        }
        element.children.extend(self.objects.first().map(|_| Element::new("object", at.clone())));
        element.children.extend(all(self.tilesets, "tileset").chain(all(self.tiles, "tile")));
        element.children.extend(self.layers.into_iter().map(|layer| {
            let name = match layer.attributes.get("type").and_then(Value::as_str) {
                Some("group") => "group",
                Some("objectgroup") => "objectgroup",
                Some("imagelayer") => "imagelayer",
                _ => "layer",
            };
            layer.into_element(name, at)
        }));
        element
    }
}

impl<'de> Deserialize<'de> for TileData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(String::new()))
    }
}

impl<'de> Visitor<'de> for TileData {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tiles, or Base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut tiles: A) -> Result<Self, A::Error> {
        while let Some(tile) = tiles.next_element::<f64>()? {
            // Writing to memory cannot fail.
            let _ = write!(self.0, "{tile},");
        }
        Ok(self)
    }
}
