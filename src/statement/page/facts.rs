//! The title and the limits.
use super::model::{Page, Piece};
pub fn take(pieces: Vec<Piece>, _: &mut Page) -> Vec<Piece> {
    pieces
}
