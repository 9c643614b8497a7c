//! What a solution's text gives away: its constants, and the types that may be too narrow.

mod constants;
mod tokens;
mod widen;

pub use constants::constants;
pub use tokens::Syntax;
pub use widen::widened;
