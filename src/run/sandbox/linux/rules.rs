//! An [`Access`] as Landlock's rules.

use anyhow::Result;
use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};

use crate::run::sandbox::{Access, Protection, Role};

/// An older kernel enforces as much of this as it knows.
const NEWEST: ABI = ABI::V9;

pub fn offers(protection: Protection) -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    match protection {
        Protection::Signals => ruleset.scope(Scope::Signal),
        Protection::Truncation => ruleset.handle_access(AccessFs::Truncate),
        _ => ruleset.handle_access(AccessFs::ReadFile),
    }
    .is_ok()
}

/// The current folder is the scratch folder. A path that does not exist is left out.
pub fn ruleset(access: &Access) -> Result<RulesetCreated> {
    use AccessFs::{MakeBlock, MakeChar, MakeFifo, MakeSock, MakeSym};
    let mut write = AccessFs::from_all(NEWEST) & !(MakeBlock | MakeChar);
    if access.role == Role::Program {
        // The judge reads what a program leaves. A link would lead it elsewhere, and a pipe hold it up.
        write &= !(MakeSym | MakeFifo | MakeSock);
    }
    Ok(Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(&access.readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(&access.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(&access.writable, write))?
        .add_rules(path_beneath_rules(["."], write))?)
}
