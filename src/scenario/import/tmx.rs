//! Loads a Tiled map. The `tiled` crate trusts the sizes in a file, so each file is checked against them first.

use std::cell::{Cell, RefCell};
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};

use crate::document::{Fault, Source, Span};

const LONGEST_SIDE: u64 = 1_023;
/// In all layers together.
const MAX_CELLS: u64 = 16 << 20;
/// In all tilesets together.
const MAX_TILES: u64 = 100_000;
const MAX_FILES: u64 = 32;
const MAX_DEPTH: usize = 24;

pub(super) fn load(path: &Path) -> Result<tiled::Map, Fault> {
    let (budget, fault) = (Budget::default(), RefCell::new(None));
    let read = |path: &Path| {
        let checked = Source::read(path).and_then(|source| budget.check(&source).map(|()| source));
        checked.map(|source| Cursor::new(source.text.clone())).map_err(|found| {
            fault.replace(Some(found));
            io::Error::other("refused")
        })
    };
    tiled::Loader::with_reader(read).load_tmx_map(path).map_err(|error| {
        let other = || Fault::new(format!("cannot read {}: {error}", path.display())).hint("save it again from Tiled");
        fault.take().unwrap_or_else(other)
    })
}

/// What a map, with its tilesets and templates, has asked for so far.
#[derive(Default)]
struct Budget {
    files: Cell<u64>,
    cells: Cell<u64>,
    tiles: Cell<u64>,
}

fn spend(spent: &Cell<u64>, amount: u64, most: u64, what: &str) -> Result<(), String> {
    spent.set(spent.get().saturating_add(amount));
    if spent.get() > most { Err(format!("this map has too many {what}; the limit is {most}")) } else { Ok(()) }
}

/// The tile layer that is being read.
#[derive(Default)]
struct Layer {
    cells: u64,
    /// Its encoding and compression, while its data is still to come.
    awaited: Option<(String, String)>,
}

impl Budget {
    fn check(&self, source: &Arc<Source>) -> Result<(), Fault> {
        spend(&self.files, 1, MAX_FILES, "tilesets and templates").map_err(Fault::new)?;
        let mut reader = quick_xml::Reader::from_str(&source.text);
        let (mut layer, mut depth) = (Layer::default(), 0);
        loop {
            let start = reader.buffer_position();
            let result = match reader.read_event() {
                Ok(Event::Eof) if depth == 0 => return Ok(()),
                Ok(Event::Eof) => Err("the file ends too soon".to_owned()),
                Ok(Event::Start(_)) if depth == MAX_DEPTH => Err(format!("this is nested over {MAX_DEPTH} deep")),
                Ok(Event::Start(tag)) => {
                    depth += 1;
                    self.check_tag(&tag, &mut layer)
                }
                Ok(Event::Empty(tag)) => self.check_tag(&tag, &mut layer).and_then(|()| layer.check_data(b"")),
                Ok(Event::End(_)) => {
                    depth = depth.saturating_sub(1);
                    layer.check_data(b"")
                }
                Ok(Event::Text(text)) if !text.trim_ascii().is_empty() => layer.check_data(text.trim_ascii()),
                Ok(Event::CData(text)) => layer.check_data(text.trim_ascii()),
                Ok(_) => Ok(()),
                Err(error) => Err(format!("this is not well-formed XML: {error}")),
            };
            result.map_err(|message| Span::new(source, start..start + 1).fault(message))?;
        }
    }

    fn check_tag(&self, tag: &BytesStart, layer: &mut Layer) -> Result<(), String> {
        let attributes = tag.attributes().collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
        let text = |name: &str| {
            let found = attributes.iter().find(|attribute| attribute.key.local_name().as_ref() == name.as_bytes());
            found.and_then(|attribute| attribute.unescape_value().ok()).unwrap_or_default().into_owned()
        };
        let number = |name| text(name).parse().unwrap_or(0);
        match tag.local_name().as_ref() {
            b"map" if text("orientation") != "hexagonal" => {
                Err("this map is not hexagonal; in Tiled, set Map Properties > Orientation to Hexagonal".to_owned())
            }
            b"map" if !["", "0"].contains(&text("infinite").as_str()) => {
                Err("this map is infinite; in Tiled, clear Map Properties > Infinite".to_owned())
            }
            b"map" | b"layer" if number("width").max(number("height")) > LONGEST_SIDE => {
                Err(format!("this map is too large; the limit is {LONGEST_SIDE} hexes a side"))
            }
            b"layer" => {
                layer.cells = number("width") * number("height");
                spend(&self.cells, layer.cells, MAX_CELLS, "hexes in all its layers")
            }
            b"data" if text("encoding").is_empty() || text("compression") == "zstd" => {
                Err("this layer format is not read; in Tiled, set Map Properties > Tile Layer Format to CSV".to_owned())
            }
            b"data" => {
                layer.awaited = Some((text("encoding"), text("compression")));
                Ok(())
            }
            b"tileset" => spend(&self.tiles, number("tilecount"), MAX_TILES, "tiles in its tilesets"),
            _ => Ok(()),
        }
    }
}

impl Layer {
    fn check_data(&mut self, text: &[u8]) -> Result<(), String> {
        const BYTES_A_TILE: u64 = 4;
        let Some((encoding, compression)) = self.awaited.take() else { return Ok(()) };
        let tiles = if encoding == "csv" {
            text.split(|&byte| byte == b',').filter(|tile| !tile.is_empty()).count() as u64
        } else {
            let damaged = |error: &dyn std::error::Error| format!("this layer is damaged: {error}");
            let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
            let bytes: Box<dyn Read> = match compression.as_str() {
                "zlib" => Box::new(ZlibDecoder::new(packed.as_slice())),
                "gzip" => Box::new(GzDecoder::new(packed.as_slice())),
                _ => Box::new(packed.as_slice()),
            };
            let mut bytes = bytes.take((self.cells + 1) * BYTES_A_TILE);
            io::copy(&mut bytes, &mut io::sink()).map_err(|error| damaged(&error))? / BYTES_A_TILE
        };
        if tiles == self.cells { Ok(()) } else { Err(format!("this layer should have exactly {} tiles", self.cells)) }
    }
}
