//! JUnit XML.

use std::fmt;

use x68kit_formats::printable;

use super::{Report, Verdict};

/// The reports as one JUnit test suite.
pub fn junit_xml(reports: &[Report]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let count = |is: fn(&Verdict) -> bool| reports.iter().filter(|r| is(&r.verdict)).count();
        let totals = format!(
            r#"tests="{}" failures="{}" errors="{}""#,
            reports.len(),
            count(|verdict| matches!(verdict, Verdict::Failed(_))),
            count(|verdict| matches!(verdict, Verdict::Broken(_))),
        );
        writeln!(f, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(f, "<testsuites {totals}>\n  <testsuite name=\"x68kit\" {totals}>")?;
        reports.iter().try_for_each(|report| write_case(f, report))?;
        writeln!(f, "  </testsuite>\n</testsuites>")
    })
}

fn write_case(f: &mut fmt::Formatter<'_>, report: &Report) -> fmt::Result {
    let name = escape(&report.case.file_stem().unwrap_or_default().to_string_lossy());
    let class = escape(&report.case.parent().unwrap_or(&report.case).to_string_lossy());
    let (time, cycles) = (report.time.as_secs_f64(), report.cycles);
    writeln!(f, r#"    <testcase name="{name}" classname="{class}" time="{time:.3}">"#)?;
    writeln!(f, r#"      <properties><property name="cycles" value="{cycles}"/></properties>"#)?;
    let trouble = match &report.verdict {
        Verdict::Passed | Verdict::Blessed => None,
        Verdict::Failed(problems) => Some(("failure", escape(&problems.join("\n")))),
        Verdict::Broken(reason) => Some(("error", escape(reason))),
    };
    if let Some((element, text)) = trouble {
        let message = text.lines().next().unwrap_or_default();
        writeln!(f, r#"      <{element} message="{message}">{text}</{element}>"#)?;
    }
    writeln!(f, "    </testcase>")
}

fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    entities
        .iter()
        .fold(printable::text(text), |text, &(special, entity)| text.replace(special, entity))
}
