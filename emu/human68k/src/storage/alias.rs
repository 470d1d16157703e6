//! Tells the user under which alias the guest sees a file that it has asked for in vain.

use x68kit_formats::sjis;

use super::{Name, split_directory};
use crate::drives::names;
use crate::kernel::Context;

/// Does nothing unless `text` ends in a name that Human68k cannot spell, and that a file has.
pub(crate) fn hint_at_alias(cx: &mut Context, text: &[u8]) {
    let (directory, file) = split_directory(text);
    if names::is_spellable(file) || file.is_empty() || file.iter().any(|it| b"*?".contains(it)) {
        return;
    }
    let Ok(Name { directory, .. }) = Name::parse(cx, directory) else { return };
    let directory = super::locate(cx, &directory);
    let entries = cx.host.files().list(&directory).unwrap_or_default();
    let aliases = entries.iter().filter(|entry| names::is_alias_of(&entry.name, file));
    let aliases: Vec<_> = aliases.map(|entry| sjis::decode(&entry.name)).collect();
    if !aliases.is_empty() {
        let (file, aliases) = (sjis::decode(file), aliases.join(" or "));
        cx.tell_once(&format!("Human68k cannot spell {file}; use its alias, {aliases}"));
    }
}
