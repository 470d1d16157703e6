//! Command lines, in the HUPAIR convention that lets arguments hold spaces and quotes.

use x68kit_iocs::call::{Fault, Guest};
use x68kit_m68k::Address;

const MARK: &[u8] = b"#HUPAIR\0";
/// What the length byte can count, and all that a program without the HUPAIR mark may be given.
pub(crate) const PLAIN_LIMIT: usize = 255;

/// Joins arguments so that a HUPAIR decoder gets the same ones back.
pub(crate) fn join(arguments: &[Vec<u8>]) -> Vec<u8> {
    arguments.iter().map(|argument| quote(argument)).collect::<Vec<_>>().join(&b' ')
}

/// No second byte of a character is a space or a quote, so this can go byte by byte.
fn quote(argument: &[u8]) -> Vec<u8> {
    if !argument.is_empty() && !argument.iter().any(|byte| b" \t\"'".contains(byte)) {
        return argument.to_vec();
    }
    let other = |quote| if quote == b'"' { b'\'' } else { b'"' };
    let first_quote = argument.iter().find(|byte| b"\"'".contains(byte));
    let mut open = first_quote.map_or(b'"', |&quote| other(quote));
    let mut quoted = vec![open];
    for &byte in argument {
        if byte == open {
            quoted.extend([open, other(open)]);
            open = other(open);
        }
        quoted.push(byte);
    }
    quoted.push(open);
    quoted
}

/// A whole HUPAIR command line, and the offset of its length byte.
pub(crate) fn image(text: &[u8], name: &[u8]) -> (Vec<u8>, u32) {
    let bytes = [MARK, &[text.len().min(PLAIN_LIMIT) as u8], text, b"\0", name, b"\0"].concat();
    (bytes, MARK.len() as u32)
}

/// Pushes a whole HUPAIR command line on the user stack, and gives the address of its length byte.
pub(crate) fn push(guest: &mut Guest, text: &[u8], name: &[u8]) -> Result<Address, Fault> {
    let (bytes, length_byte) = image(text, name);
    let start = Address(guest.cpu.usp()) - bytes.len().next_multiple_of(4) as u32;
    guest.write_bytes(start, &bytes)?;
    guest.cpu.set_usp(start.0);
    Ok(start + length_byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Splits a line by the convention's rules for a program that receives one.
    fn decode(line: &[u8]) -> Vec<Vec<u8>> {
        let (mut arguments, mut current, mut open) = (Vec::new(), None::<Vec<u8>>, None);
        for &byte in line {
            match (byte, open) {
                (b' ', None) => arguments.extend(current.take()),
                (b'"' | b'\'', None) => (open, _) = (Some(byte), current.get_or_insert_default()),
                _ if open == Some(byte) => open = None,
                _ => current.get_or_insert_default().push(byte),
            }
        }
        arguments.into_iter().chain(current).collect()
    }

    #[test]
    fn any_arguments_come_back_from_a_decoder() {
        let mut random = fastrand::Rng::with_seed(68);
        for _ in 0..2000 {
            let mut arguments = vec![Vec::new(); random.usize(..4)];
            for argument in &mut arguments {
                let length = random.usize(..6);
                argument.extend((0..length).map(|_| random.choice(b"a \"'\\").unwrap()));
            }
            assert_eq!(decode(&join(&arguments)), arguments);
        }
    }
}
