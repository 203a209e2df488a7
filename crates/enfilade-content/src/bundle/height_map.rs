//! Heights as a PNG that holds nothing else.

use enfilade::HeightMap;
use png::{BitDepth, ColorType, Compression, Encoder, EncodingError};

pub(super) fn encode(HeightMap { columns, samples }: &HeightMap) -> Result<Vec<u8>, EncodingError> {
    let pairs = || samples.iter().map(|sample| sample.to_be_bytes());
    // A byte is read as that byte twice.
    let (depth, pixels): (_, Vec<_>) = if pairs().all(|[high, low]| high == low) {
        (BitDepth::Eight, pairs().map(|[high, _]| high).collect())
    } else {
        (BitDepth::Sixteen, pairs().flatten().collect())
    };
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, *columns, samples.len() as u32 / columns);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(depth);
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}
