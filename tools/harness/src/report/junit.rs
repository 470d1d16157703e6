//! JUnit XML.

use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, Path};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use x68kit_formats::printable;

use super::{Report, TestName, TestTarget, Verdict};

const SUITE: &str = "x68kit";

/// The reports as one JUnit test suite.
pub fn junit_xml(reports: &[Report]) -> anyhow::Result<String> {
    let mut suite = TestSuite::new(SUITE);
    let mut taken = HashSet::new();
    for report in reports {
        let (class, stem) = class_and_name(&report.name);
        // GitLab keeps only the first test of a name, which could hide a failure.
        let (mut name, mut copies) = (stem.clone(), 1);
        while !taken.insert((class.clone(), name.clone())) {
            copies += 1;
            name = format!("{stem} ({copies})");
        }
        // Jenkins's schema allows properties on a suite only.
        if !matches!(report.verdict, Verdict::Ignored | Verdict::Error(_)) {
            suite.add_property((format!("cycles:{class}:{name}"), report.cycles.to_string()));
        }
        let mut case = TestCase::new(name, status(&report.verdict));
        case.set_classname(class).set_time(report.time);
        suite.add_test_case(case);
    }
    let mut all = quick_junit::Report::new(SUITE);
    all.add_test_suite(suite);
    Ok(all.to_string()?)
}

fn class_and_name(test: &TestName) -> (String, String) {
    let folder = |path: &Path| {
        if path == "" { ".".into() } else { path.to_string_lossy().replace(MAIN_SEPARATOR, "/") }
    };
    let class = |it: &TestTarget| format!("{}/{}/{}", folder(&it.package), it.kind, it.name);
    let (class, name) = match test {
        TestName::Case(path) => {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            (folder(path.parent().unwrap_or(path)), stem.into_owned())
        }
        TestName::Unit(target, _) | TestName::Target(target) => (class(target), test.to_string()),
        TestName::Run => (SUITE.into(), test.to_string()),
    };
    (printable::name(class).into(), printable::name(name).into())
}

fn status(verdict: &Verdict) -> TestCaseStatus {
    let (kind, text) = match verdict {
        Verdict::Passed(_) | Verdict::Blessed(_) => return TestCaseStatus::success(),
        Verdict::Ignored => return TestCaseStatus::skipped(),
        Verdict::Failed(problems) => (NonSuccessKind::Failure, problems.join("\n")),
        Verdict::Error(reason) => (NonSuccessKind::Error, reason.clone()),
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(text.lines().next().unwrap_or_default()).set_description(&text);
    status
}
