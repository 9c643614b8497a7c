//! Getting a page from a file or from the web, within bounds of size and time.

use std::io::Read;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ureq::http::Response;
use ureq::{Agent, Body};

use super::link::Link;
use super::page::{MOST_BYTES, Page};
use crate::text::{decode, is_garbled};

const MOST_REDIRECTS: usize = 5;
const USER_AGENT: &str = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
const TOO_SLOW: &str = "the site took too long";

pub fn load(source: impl Read) -> Result<Page> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MOST_BYTES, "it is larger than the limit of {} MiB", MOST_BYTES >> 20);
    let page = Page::parse(&decode(&bytes))?;
    // Elsewhere a lost letter at worst leaves a sentence unread. Here it would reject a solution.
    let is_lost =
        page.samples.iter().any(|(input, output)| is_garbled(input) || is_garbled(output));
    ensure!(!is_lost, "its samples are not UTF-8; save it as that");
    Ok(page)
}

/// A redirect is followed only to where `may_follow` allows, and never from HTTPS to HTTP.
pub fn fetch(link: &Link, deadline: Instant, may_follow: impl Fn(&Link) -> bool) -> Result<Page> {
    let mut place = link.clone();
    for _ in 0..=MOST_REDIRECTS {
        let response = get(&place, deadline)?;
        let status = response.status();
        if status.is_success() {
            let page = load(response.into_body().into_reader());
            ensure!(page.is_ok() || Instant::now() < deadline, TOO_SLOW);
            let page = page?;
            let site = link.site().or(place.site()).or(page.site);
            return Ok(Page { url: link.to_string(), site, ..page });
        }
        let location = response.headers().get("location").filter(|_| status.is_redirection());
        let Some(location) = location else { bail!("the site answered {status}") };
        let next = place.join(&decode(location.as_bytes())).context("the site redirects badly")?;
        let is_downgrade = place.is_secure() && !next.is_secure();
        ensure!(may_follow(&next) && !is_downgrade, "the site redirects to {next}");
        place = next;
    }
    bail!("the site redirects more than {MOST_REDIRECTS} times")
}

fn get(link: &Link, deadline: Instant) -> Result<Response<Body>> {
    // It fails only once it has been done.
    #[allow(deprecated, reason = "a public page needs no post-quantum secrecy")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = Agent::config_builder()
        .timeout_global(Some(deadline.checked_duration_since(Instant::now()).context(TOO_SLOW)?))
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent(USER_AGENT);
    let request = config.build().new_agent().get(link.to_string());
    request.header("Accept-Language", "en").call().map_err(|error| match error {
        ureq::Error::Timeout(_) => anyhow!(TOO_SLOW),
        ureq::Error::Io(error) => anyhow!(error).context(format!("cannot reach {}", link.host())),
        error => anyhow!("cannot reach {}: {error}", link.host()),
    })
}
