//! The guest's half of `x68kit test`, which starts the program once for each test.

use test::{ShouldPanic, StaticTestFn, StaticTestName, TestDescAndFn};

use crate::{env, println, process};

/// With no arguments, lists the tests: `NAME<TAB>returns|ignored|panics[<TAB>MESSAGE]`.
///
/// `N 1` runs test N. `N 0` does all the same but call it, so the two differ by the test's cycles.
pub fn run_tests(tests: &[&TestDescAndFn]) {
    if let [number, times] = env::args().as_slice()
        && let (Ok(number), Ok(times)) = (number.parse::<usize>(), times.parse::<u8>())
    {
        let StaticTestFn(test) = tests[number].testfn;
        (0..times).for_each(|_| test());
    } else {
        tests.iter().for_each(|test| list(test));
    }
    process::exit(0)
}

fn list(test: &TestDescAndFn) {
    let StaticTestName(name) = test.desc.name;
    match test.desc.should_panic {
        _ if test.desc.ignore => println!("{name}\tignored"),
        ShouldPanic::No => println!("{name}\treturns"),
        ShouldPanic::Yes => println!("{name}\tpanics"),
        ShouldPanic::YesWithMessage(text) => {
            println!("{name}\tpanics\t{}", text.replace('\n', "\t"))
        }
    }
}
