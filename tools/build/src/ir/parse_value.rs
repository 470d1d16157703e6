//! Parses types, operands and arguments.

use super::cursor::Cursor;
use super::lexer::{Token, unescape};
use super::{Argument, BinaryOp, Bits, CastOp, FloatKind, Operand, Type, Value};
use crate::error::{Problem, Translated};

/// The optimiser invents integers a little wider than 128 bits, and merges a few into one.
pub(crate) const MAX_INTEGER_BITS: u32 = 1024;

/// Promises to the optimiser, which change no result.
const FLAGS: [&str; 16] = [
    "nuw", "nsw", "nusw", "exact", "disjoint", "nneg", "samesign", "inbounds", "nnan", "ninf",
    "nsz", "arcp", "contract", "afn", "reassoc", "fast",
];

fn simple_type(word: &str) -> Option<Type> {
    Some(match word {
        "void" | "metadata" => Type::Void,
        "ptr" => Type::Pointer,
        "half" => Type::Float(FloatKind::Half),
        "float" => Type::Float(FloatKind::Single),
        "double" => Type::Float(FloatKind::Double),
        "fp128" => Type::Float(FloatKind::Quad),
        _ => Type::Int(word.strip_prefix('i')?.parse().ok()?),
    })
}

fn starts_value(word: &str) -> bool {
    !word.starts_with(|first: char| first.is_ascii_alphabetic())
        || matches!(word, "true" | "false" | "c" | "getelementptr")
        || is_zero(word)
        || CastOp::from_keyword(word).is_some()
        || BinaryOp::from_keyword(word).is_some()
}

fn is_zero(word: &str) -> bool {
    matches!(word, "null" | "zeroinitializer" | "undef" | "poison")
}

/// Floats are written in decimal, or in hexadecimal: as a double unless a letter says otherwise.
fn float_bits(text: &str, kind: FloatKind) -> Option<u128> {
    let hexadecimal = |digits| u128::from_str_radix(digits, 16).ok();
    let double = match (kind, text.strip_prefix("0x")) {
        (FloatKind::Half, digits) => return hexadecimal(digits?.strip_prefix('H')?),
        (FloatKind::Quad, digits) => {
            return Some(hexadecimal(digits?.strip_prefix('L')?)?.rotate_left(64));
        }
        (_, Some(digits)) => f64::from_bits(hexadecimal(digits)? as u64),
        (_, None) => text.parse().ok()?,
    };
    let bits = double.to_bits();
    Some(match kind {
        // A cast would make a signalling NaN quiet.
        FloatKind::Single if double.is_nan() => {
            (bits >> 63 << 31 | 0x7f80_0000 | bits >> 29 & 0x7f_ffff).into()
        }
        FloatKind::Single => (double as f32).to_bits().into(),
        _ => bits.into(),
    })
}

impl<'a> Cursor<'_, 'a> {
    pub(super) fn ty(&mut self) -> Translated<Type> {
        self.nested(|cursor| match cursor.advance() {
            Token::Word(word) => simple_type(word)
                .filter(
                    |ty| !matches!(ty, Type::Int(bits) if *bits == 0 || *bits > MAX_INTEGER_BITS),
                )
                .ok_or_else(|| Problem::Unsupported(format!("the type `{word}`"))),
            Token::Local(name) => match cursor.module.types.get(name) {
                Some(definition) => cursor.detour(definition)?.ty(),
                None => Err(Problem::Malformed(format!("no type is named `{name}`"))),
            },
            Token::Punctuation('[') => {
                let length = cursor.number()?;
                cursor.expect_word("x")?;
                let element = cursor.ty()?;
                cursor.expect(']')?;
                Ok(Type::Array(length, element.into()))
            }
            Token::Punctuation('{') => {
                Ok(Type::Struct { fields: cursor.list('}', Self::ty)?.into(), packed: false })
            }
            Token::Punctuation('<') if cursor.eat('{') => {
                let fields = cursor.list('}', Self::ty)?.into();
                cursor.expect('>')?;
                Ok(Type::Struct { fields, packed: true })
            }
            Token::Punctuation('<') => Err(Problem::Unsupported("SIMD vectors".into())),
            token => Err(Problem::Malformed(format!("expected a type, found {token:?}"))),
        })
    }

    /// A type, after whatever linkage, convention and attributes stand before it.
    pub(super) fn attributed_type(&mut self) -> Translated<Type> {
        while matches!(self.peek(), Token::Word(word) if simple_type(word).is_none()) {
            self.advance();
            self.skip_parentheses()?;
        }
        self.ty()
    }

    pub(super) fn skip_flags(&mut self) {
        while matches!(self.peek(), Token::Word(word) if FLAGS.contains(&word)) {
            self.advance();
        }
    }

    /// A type and a value.
    pub(super) fn operand(&mut self) -> Translated<Operand<'a>> {
        let ty = self.ty()?;
        self.value_of(&ty)
    }

    /// A comma, a type and a value.
    pub(super) fn next_operand(&mut self) -> Translated<Operand<'a>> {
        self.expect(',')?;
        self.operand()
    }

    pub(super) fn value_of(&mut self, ty: &Type) -> Translated<Operand<'a>> {
        let value = self.nested(|cursor| match cursor.advance() {
            Token::Local(name) => Ok(Value::Local(cursor.local(name))),
            Token::Global(name) => Ok(Value::Global(name)),
            Token::Metadata(_) => Ok(Value::Zero),
            Token::Word(word) => cursor.constant(word, ty),
            Token::Punctuation('[') => cursor.list(']', Self::operand).map(Value::Aggregate),
            Token::Punctuation('{') => cursor.list('}', Self::operand).map(Value::Aggregate),
            Token::Punctuation('<') if cursor.eat('{') => {
                let fields = cursor.list('}', Self::operand)?;
                cursor.expect('>')?;
                Ok(Value::Aggregate(fields))
            }
            token => Err(Problem::Malformed(format!("expected a value, found {token:?}"))),
        })?;
        Ok(Operand { ty: ty.clone(), value })
    }

    fn constant(&mut self, word: &str, ty: &Type) -> Translated<Value<'a>> {
        if is_zero(word) {
            return Ok(Value::Zero);
        }
        if let ("c", Token::Text(text)) = (word, self.peek()) {
            self.advance();
            return unescape(text).map(Value::Bytes);
        }
        self.skip_flags();
        if self.eat('(') {
            return self.constant_expression(word);
        }
        let bits = match (ty, word) {
            (Type::Int(1), "true" | "false") => Some(Bits::new((word == "true").into(), 1)),
            (Type::Int(width), _) => Bits::parse_decimal(word, *width),
            (Type::Float(kind), _) => float_bits(word, *kind).map(|n| Bits::new(n, kind.bits())),
            _ => None,
        };
        bits.map(Value::Bits).ok_or_else(|| Problem::Unsupported(format!("the constant `{word}`")))
    }

    fn constant_expression(&mut self, keyword: &str) -> Translated<Value<'a>> {
        let value = if keyword == "getelementptr" {
            let (element, operands) = self.element()?;
            Value::Element(element, operands)
        } else if let Some(op) = CastOp::from_keyword(keyword) {
            Value::Cast(op, self.cast()?.0.into())
        } else if let Some(op) = BinaryOp::from_keyword(keyword) {
            Value::Binary(op, [self.operand()?, self.next_operand()?].into())
        } else {
            return Err(Problem::Unsupported(format!("the constant expression `{keyword}`")));
        };
        self.expect(')')?;
        Ok(value)
    }

    pub(super) fn cast(&mut self) -> Translated<(Operand<'a>, Type)> {
        let operand = self.operand()?;
        self.expect_word("to")?;
        Ok((operand, self.ty()?))
    }

    /// The operands of `getelementptr`.
    pub(super) fn element(&mut self) -> Translated<(Type, Vec<Operand<'a>>)> {
        let element = self.ty()?;
        let mut operands = vec![self.next_operand()?];
        while self.has_more_operands() {
            operands.push(self.next_operand()?);
        }
        Ok((element, operands))
    }

    pub(super) fn has_more_operands(&self) -> bool {
        self.peek() == Token::Punctuation(',')
            && !matches!(self.peek_at(1), Token::Metadata(_) | Token::Word("align"))
    }

    /// A parameter of a function or an argument of a call.
    pub(super) fn argument(&mut self) -> Translated<Argument<'a>> {
        if self.eat_word("...") {
            return Err(Problem::Unsupported("defining a C-variadic function".into()));
        }
        let ty = self.ty()?;
        let (mut alignment, mut by_value, mut is_signed, mut is_result) = (1, None, false, false);
        while matches!(self.peek(), Token::Word(word) if !starts_value(word)) {
            match self.word()? {
                "align" => alignment = self.number::<u32>()?.max(1),
                "byval" => {
                    self.expect('(')?;
                    by_value = Some(self.ty()?.size());
                    self.expect(')')?;
                }
                word => {
                    is_signed |= word == "signext";
                    is_result |= word == "sret";
                    self.skip_parentheses()?;
                }
            }
        }
        Ok(Argument { operand: self.value_of(&ty)?, alignment, by_value, is_signed, is_result })
    }
}
