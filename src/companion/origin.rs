//! The site that a post comes from, and what the limits that the extension posts for it stand for.

use crate::files::cph::Task;
use crate::manifest::Site;
use crate::statement::Link;

/// Names that the extension or Virtual Judge give to a site, each with the site's own.
const OTHER_NAMES: [(&str, &str); 2] = [("Gym", "Codeforces"), ("HDOJ", "HDU")];
/// It shows the problems of other sites, with their limits for C++.
const MIRROR: &str = "Virtual Judge";

pub struct Origin {
    pub site: Option<Site>,
    is_mirrored: bool,
}

impl Origin {
    /// A group is the site's name, and perhaps " - " and a category. On the mirror, that is the site
    /// of a problem, or the title of a contest.
    pub fn of(Task { group, url, .. }: &Task) -> Self {
        let (judge, category) = group.split_once(" - ").unwrap_or((group, ""));
        let is_mirrored = judge == MIRROR;
        let name = if is_mirrored && !url.contains("/contest/") { category } else { judge };
        Self { site: site(name).or_else(|| Link::parse(url).ok()?.site()), is_mirrored }
    }

    /// A manifest's limits are those for C++, and a slower language gets its allowance on top.
    pub fn correct_limits(&self, task: &mut Task) {
        match self.site.map(|site| site.name) {
            // The extension posts the 4 s of Java for every problem, as the page gives no limit.
            Some("HackerRank") => task.time_limit = None,
            Some("HDU") if self.is_mirrored => {}
            // From the newer contests' pages it posts a number of KB as one of MB.
            Some("HDU") if task.url.contains("/contest/problem") => {
                task.memory_limit = task.memory_limit.map(|kilobytes| kilobytes / 1024.0)
            }
            // Of "2000/1000 MS (Java/Others)" it posts the first, which as a rule is twice the second.
            Some("HDU") => task.time_limit = task.time_limit.map(|javas| javas / 2.0),
            _ => {}
        }
    }
}

fn site(name: &str) -> Option<Site> {
    let known = OTHER_NAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
    Site::named(known.map_or(name, |(_, own)| own))
}
