//! Writes `docs/calls.md` from the call tables.

use std::fmt::{self, Write};

use x68kit_iocs::call::{Declaration, Status};

use crate::kernel::numbers::old_number;
use crate::registry::{CallId, Family};

const INTRODUCTION: &str = "\
# OS calls

Generated from the call tables in `emu/iocs` and `emu/human68k`. To refresh it, run
`cargo run --release -p x68kit-human68k --example calls > docs/calls.md`.

A stub only gives a fixed answer. A missing call returns -1 and is named on stderr, once a run.
Arguments without a register are on the stack, the first at the lowest address. Cycles are the fixed
part of a call's cost; [human68k.md](human68k.md#cycle-charges) gives the rest.
";

const SECTIONS: [(Family, &str, &str); 3] =
    [(Family::Dos, "DOS", "FF"), (Family::Iocs, "IOCS", ""), (Family::Fpack, "FPACK", "FE")];

/// A Markdown page that lists every call and its status.
pub fn catalogue() -> String {
    let mut page = INTRODUCTION.to_owned();
    // Writing to a string cannot fail.
    let _ = write_sections(&mut page);
    page
}

fn declared(family: Family) -> impl Iterator<Item = &'static Declaration> {
    (0..=u8::MAX).filter_map(move |number| {
        CallId::new(family, number).declaration().filter(|call| call.number == number)
    })
}

fn write_sections(page: &mut String) -> fmt::Result {
    writeln!(page, "\n| Family | Served | Stubs | Missing |\n|---|---|---|---|")?;
    for (family, title, _) in SECTIONS {
        let [served, stubs, missing] = [Status::Served, Status::Stub, Status::Missing]
            .map(|status| declared(family).filter(|call| call.status == status).count());
        writeln!(page, "| {title} | {served} | {stubs} | {missing} |")?;
    }
    for (family, title, prefix) in SECTIONS {
        writeln!(page, "\n## {title}\n")?;
        writeln!(page, "| Number | Name | Arguments | Cycles | Status |\n|---|---|---|---|---|")?;
        for call in declared(family) {
            write!(page, "| ${prefix}{:02X}", call.number)?;
            if let Some(old) = old_number(call.number).filter(|_| family == Family::Dos) {
                write!(page, ", ${prefix}{old:02X}")?;
            }
            let (name, summary) = (call.name, call.summary.trim().replace('|', "\\|"));
            let (parameters, cycles) = (parameters(call), call.cycles);
            match call.status {
                Status::Served => {
                    writeln!(page, " | {name} | {parameters} | {cycles} | {summary} |")?;
                }
                Status::Stub => writeln!(page, " | {name} | | {cycles} | **Stub.** {summary} |")?,
                Status::Missing => writeln!(page, " | {name} | | | **Missing.** {summary} |")?,
            }
        }
    }
    Ok(())
}

fn parameters(call: &Declaration) -> String {
    let parameter = |&(name, register): &(&str, &str)| match register {
        "" => name.to_owned(),
        _ => format!("{} {name}", register.to_lowercase()),
    };
    call.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_page_in_the_docs_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/calls.md");
        let (page, current) = (std::fs::read_to_string(path).unwrap(), super::catalogue());
        let stale = "docs/calls.md is stale; its introduction says how to refresh it";
        for (written, generated) in page.lines().zip(current.lines()) {
            assert_eq!(written, generated, "{stale}");
        }
        assert_eq!(page.lines().count(), current.lines().count(), "{stale}");
    }
}
