//! Makes many calls from one guest, and collects what each leaves behind.

use std::fmt::Write;

/// What the registers that a call is not given hold.
pub(crate) const UNTOUCHED: u32 = 0x5555_5555;
const BUFFER: usize = 64;

#[derive(Clone)]
pub(crate) struct Call {
    number: u8,
    /// d0 onwards; or for the calls from $E0 to $FD, the stack.
    longs: Vec<u32>,
    /// What a0 points at.
    text: &'static str,
}

#[derive(Debug)]
pub(crate) struct Returned {
    /// d0 to d4, or the stack.
    pub longs: [u32; 5],
    /// Those of N, Z, V and C that are set.
    pub flags: String,
    /// How far a0 has moved.
    pub advance: usize,
    pub text: String,
}

pub(crate) fn call(number: u8) -> Call {
    Call { number, longs: Vec::new(), text: "" }
}

impl Call {
    pub(crate) fn long(mut self, value: impl Into<i64>) -> Self {
        self.longs.push(value.into() as u32);
        self
    }

    pub(crate) fn single(self, value: f32) -> Self {
        self.long(value.to_bits())
    }

    pub(crate) fn double(self, value: f64) -> Self {
        self.long((value.to_bits() >> 32) as u32).long(value.to_bits() as u32)
    }

    pub(crate) fn text(self, text: &'static str) -> Self {
        Self { text, ..self }
    }

    fn source(&self) -> String {
        let Self { number, longs, text } = self;
        let longs = longs.iter().chain(&[UNTOUCHED; 5]).take(5).map(u32::to_string);
        let longs = longs.collect::<Vec<_>>().join(",");
        let (push, pop) = match number {
            0xE0..=0xFD => ("movem.l d0-d4,-(sp)", "movem.l (sp)+,d0-d4"),
            _ => ("", ""),
        };
        format!(
            ".data\n1: .long {longs},0,0\n2: .ascii {text:?}\n.space {BUFFER}-(.-2b)\n.text
            movem.l 1b,d0-d4; lea 2b,a0; {push}; move #31,ccr; fpack {number}; {pop}
            move.w sr,1b+22; movem.l d0-d4,1b; suba.l #2b,a0; move.l a0,1b+24"
        )
    }
}

impl Returned {
    pub(crate) fn single(&self) -> f32 {
        f32::from_bits(self.longs[0])
    }

    pub(crate) fn double(&self) -> f64 {
        f64::from_bits(u64::from(self.longs[0]) << 32 | u64::from(self.longs[1]))
    }

    fn parse(record: &[u8]) -> Self {
        let long = |index: usize| u32::from_be_bytes(record.as_chunks().0[index]);
        let flags = "NZVC".chars().zip([8, 4, 2, 1]).filter(|(_, bit)| long(5) & bit != 0);
        let text = record[28..].iter().take_while(|&&byte| byte != 0);
        Self {
            longs: std::array::from_fn(long),
            flags: flags.map(|(name, _)| name).collect(),
            advance: long(6) as usize,
            text: text.copied().map(char::from).collect(),
        }
    }
}

pub(crate) fn run(calls: impl IntoIterator<Item = Call>) -> Vec<Returned> {
    let mut source = ".data\nrecords:\n".to_owned();
    for call in calls {
        writeln!(source, "{}", call.source()).unwrap();
    }
    source += ".data\nend:\n.text
        pea end-records; pea records; move.w #1,-(sp); dos 0x40; exit";
    let outcome = x68kit_tests::run(&source);
    let bytes: Vec<u8> = outcome.longs().into_iter().flat_map(u32::to_be_bytes).collect();
    assert_eq!(outcome.notices, [""; 0]);
    bytes.chunks(28 + BUFFER).map(Returned::parse).collect()
}

/// Each call's outcome, as `show` writes it, must be the text beside it.
#[track_caller]
pub(crate) fn check(show: impl Fn(&Returned) -> String, cases: &[(Call, &str)]) {
    let returned = run(cases.iter().map(|case| case.0.clone()));
    assert_eq!(returned.len(), cases.len());
    for (index, ((call, expected), returned)) in cases.iter().zip(returned).enumerate() {
        assert_eq!(show(&returned), *expected, "case {index}, $FE{:02X}", call.number);
    }
}

/// The flags if C reports an error, and otherwise `value`.
pub(crate) fn or_error(returned: &Returned, value: impl std::fmt::Display) -> String {
    if returned.flags.contains('C') { returned.flags.clone() } else { value.to_string() }
}
