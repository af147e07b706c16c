//! The tiles of a layer or a chunk, in each of Tiled's encodings.

use std::error::Error;
use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::tile_map::GlobalId;
use super::xml::Element;
use crate::document::Fault;

type Tiles = Result<Vec<GlobalId>, Box<dyn Error>>;

/// The tiles in `holder`, which must be exactly `count`. It is `data`, which gives the encoding, or a chunk of it.
pub(super) fn read(layer: &str, data: &Element, holder: &Element, count: usize) -> Result<Vec<GlobalId>, Fault> {
    let text = holder.text.trim();
    let tiles = match (data.attribute("encoding"), data.attribute("compression").unwrap_or_default()) {
        (None, "") => holder.children_named("tile").map(|tile| parse(tile.attribute("gid").unwrap_or("0"))).collect(),
        (Some("csv"), _) => text.split_terminator(',').map(parse).collect(),
        (Some("base64"), compression @ ("" | "zlib" | "gzip" | "zstd")) => from_base64(text, compression, count),
        _ => {
            let message = "this layer format is not read; in Tiled, set Map Properties > Tile Layer Format to CSV";
            return Err(data.span.fault(message));
        }
    };
    match tiles {
        Ok(tiles) if tiles.len() == count => Ok(tiles),
        Ok(_) => Err(holder.span.fault(format!("the layer `{layer}` should have exactly {count} tiles here"))),
        Err(error) => Err(holder.span.fault(format!("the layer `{layer}` is damaged: {error}"))),
    }
}

fn parse(tile: &str) -> Result<GlobalId, Box<dyn Error>> {
    Ok(GlobalId::new(tile.trim().parse()?))
}

/// Unpacks at most one tile more than `count`, since a few bytes can unpack to gigabytes.
fn from_base64(text: &str, compression: &str, count: usize) -> Tiles {
    let packed = base64::prelude::BASE64_STANDARD.decode(text.split_whitespace().collect::<String>())?;
    let (packed, mut bytes) = (packed.as_slice(), Vec::new());
    let unpacked: Box<dyn Read> = match compression {
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed)?),
        _ => Box::new(packed),
    };
    unpacked.take(((count + 1) * size_of::<u32>()) as u64).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&tile| GlobalId::new(u32::from_le_bytes(tile))).collect())
}
