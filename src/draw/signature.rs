//! The note in each picture by which hopgraph tells its own from a game's art.

use tiny_skia::Pixmap;

const SIGNATURE: &str = "Drawn by hopgraph";

/// The signature comes before the pixels, within this many bytes of the start.
const HEAD: usize = 128;

pub(super) fn is_signed(file: &[u8]) -> bool {
    file[..file.len().min(HEAD)].windows(SIGNATURE.len()).any(|bytes| bytes == SIGNATURE.as_bytes())
}

/// `pixmap` has to be opaque, since its colours are multiplied by their alpha.
pub(super) fn encode_png(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Software".into(), SIGNATURE.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(file)
}

pub(super) fn sign_gif(encoder: &mut gif::Encoder<Vec<u8>>) -> Result<(), gif::EncodingError> {
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[SIGNATURE.as_bytes()])
}
