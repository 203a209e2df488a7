//! A scenario's `[terrain]`, and the height map that it may name.

use std::io::Cursor;
use std::sync::Arc;

use enfilade::limits::TERRAIN_SIDE;
use enfilade::{HeightMap, TerrainDef};
use png::{BitDepth, Decoder, Transformations};

use crate::disk::Disk;
use crate::document::Reader;
use crate::{Content, limits};

pub(super) fn read_terrain(file: &mut Reader, disk: &Disk, content: &mut Content) -> Option<()> {
    if file.get("terrain.map").is_some() {
        file.error("terrain.map", "is not a key of a scenario: name a PNG height map with `file`");
        return None;
    }
    let mut def: TerrainDef = file.decode("terrain", &["file"])?;
    if let Some(place) = file.get("terrain.file").map(|node| node.place.clone()) {
        let written: String = file.decode("terrain.file", &[])?;
        for key in ["terrain.hill_size", "terrain.seed"] {
            if file.get(key).is_some() {
                file.error(key, "is for generated hills, so it cannot be given with a `file`");
            }
        }
        let map = disk.find(&place, &written).and_then(|path| {
            content.files.extend(disk.absolute(&path));
            let bytes = disk.read(&path, limits::HEIGHT_MAP_SIZE).map_err(|error| error.to_string());
            bytes
                .and_then(|bytes| decode(&bytes))
                .map_err(|why| format!("names {}, which cannot be used: {why}", path.display()))
        });
        def.map = Some(map.map_err(|cause| file.error("terrain.file", cause)).ok()?);
    }
    let set = Arc::make_mut(&mut content.catalog).set_terrain(def);
    set.map_err(|error| file.refused("terrain", error, |_| Vec::new())).ok()
}

/// A pixel's height is its grey, or the mean of its red, green and blue.
fn decode(bytes: &[u8]) -> Result<HeightMap, String> {
    let unreadable = |error| format!("it is not a sound PNG ({error})");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    let (columns, rows) = decoder.read_header_info().map_err(unreadable)?.size();
    if ![columns, rows].iter().all(|&side| (2..=TERRAIN_SIDE).contains(&(side as usize))) {
        return Err(format!("it is {columns} by {rows} pixels, and each side must be from 2 to {TERRAIN_SIDE}"));
    }
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let info = reader.next_frame(&mut pixels).map_err(unreadable)?;
    let (channels, width) = (info.color_type.samples(), if info.bit_depth == BitDepth::Sixteen { 2 } else { 1 });
    let colours = if channels < 3 { 1 } else { 3 };
    let height = |pixel: &[u8]| {
        // Repeating a lone byte stretches 255 to 65,535.
        let channel = |bytes: &[u8]| usize::from(u16::from_be_bytes([bytes[0], bytes[width - 1]]));
        (pixel.chunks(width).take(colours).map(channel).sum::<usize>() / colours) as u16
    };
    Ok(HeightMap {
        columns: info.width,
        samples: pixels[..info.buffer_size()].chunks(channels * width).map(height).collect(),
    })
}
