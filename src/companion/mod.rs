//! Problems from Competitive Companion, a browser extension that posts each one to this machine.

mod http;
mod inbox;
mod naming;
mod origin;
mod post;

pub use http::Server;
pub use inbox::Received;
pub use origin::Origin;
