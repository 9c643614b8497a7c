//! The address of a page on the web.

use std::fmt::{self, Display};

use anyhow::{Context, Result, ensure};
use ureq::http::Uri;

use crate::manifest::Site;

/// In HTTP or HTTPS, and without a user's name or password.
#[derive(Clone)]
pub struct Link(Uri);

impl Link {
    pub fn parse(text: &str) -> Result<Self> {
        let encoded = |byte: u8| match byte.is_ascii_graphic() {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let text: String = without_credentials(text.trim()).bytes().map(encoded).collect();
        let uri: Uri = text.parse().context("this is no valid URL")?;
        ensure!(matches!(uri.scheme_str(), Some("http" | "https")), "give an http or https URL");
        let link = Self(uri);
        let has_port = link.has_usual_port() || link.0.port().is_some();
        ensure!(!link.host().is_empty() && has_port, "this is no valid URL");
        Ok(link)
    }

    pub fn host(&self) -> String {
        self.0.host().unwrap_or_default().to_ascii_lowercase()
    }

    pub fn site(&self) -> Option<Site> {
        Site::at(&self.host())
    }

    pub fn is_secure(&self) -> bool {
        self.0.scheme_str() == Some("https")
    }

    pub fn has_usual_port(&self) -> bool {
        let usual = if self.is_secure() { 443 } else { 80 };
        Some(self.authority()) == self.0.host() || self.0.port_u16() == Some(usual)
    }

    fn authority(&self) -> &str {
        self.0.authority().map_or("", |authority| authority.as_str())
    }

    /// Where a reference on this page leads.
    pub fn join(&self, reference: &str) -> Result<Self> {
        let (scheme, path) = (self.0.scheme_str().unwrap_or_default(), self.0.path());
        let root = format!("{scheme}://{}", self.authority());
        let base = match reference.split_inclusive([':', '/', '?', '#']).next() {
            Some(start) if start.ends_with(':') => String::new(),
            _ if reference.starts_with("//") => format!("{scheme}:"),
            Some("/") => root,
            Some("?" | "#") | None => root + path,
            _ => root + path.trim_end_matches(|letter| letter != '/'),
        };
        Self::parse(&(base + reference))
    }
}

impl Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// For any text, as one that is no valid URL may still hold a password.
pub fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.into() };
    // To a browser, a backslash is a slash.
    let authority = rest.split(['/', '\\', '?', '#']).next().unwrap_or_default();
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

#[test]
fn a_link_is_http_with_a_host_and_keeps_no_password() {
    let parsed = |text| Link::parse(text).ok().map(|link| link.to_string());
    assert_eq!(parsed("HTTPS://me:p@ss@a.test/x@y#top").unwrap(), "https://a.test/x@y");
    assert_eq!(parsed("http://a.test:81/é b").unwrap(), "http://a.test:81/%C3%A9%20b");
    for text in ["a.test/x", "ftp://a.test/", "http://", "http://:80/", "http://a.test:99999/"] {
        assert_eq!(parsed(text), None, "{text}");
    }
}

#[test]
fn a_reference_is_relative_to_its_page() {
    let page = Link::parse("https://a.test/b/c?d").unwrap();
    for (reference, target) in [
        ("http://e.test/f", "http://e.test/f"),
        ("//e.test/f", "https://e.test/f"),
        ("/login?to=https://a.test/", "https://a.test/login?to=https://a.test/"),
        ("?lang=en", "https://a.test/b/c?lang=en"),
        ("e/f:g", "https://a.test/b/e/f:g"),
    ] {
        assert_eq!(page.join(reference).unwrap().to_string(), target);
    }
    assert!(page.join("file:///a").is_err());
}
