//! Parses one instruction.

use super::cursor::Cursor;
use super::lexer::Token;
use super::{
    AtomicOp, BinaryOp, BlockId, Call, CastOp, FloatOp, FloatPredicate, Instruction, Memory,
    Operand, Operation, Predicate, Type, Value,
};
use crate::error::{Problem, Translated};

impl<'a> Cursor<'_, 'a> {
    /// Nothing unwinds, so an `invoke` becomes two instructions: a call, and a jump.
    pub(super) fn instructions(
        &mut self,
    ) -> Translated<impl Iterator<Item = Instruction<'a>> + use<'a>> {
        let mut result = None;
        if let Token::Local(name) = self.peek() {
            self.advance();
            self.expect('=')?;
            result = Some(self.local(name));
        }
        let is_invoke = self.peek() == Token::Word("invoke");
        let debug = self.attachment("dbg");
        let operation = self.operation()?;
        let mut jump = None;
        if is_invoke {
            let Some(Token::Local(name)) = self.following(Token::Word("label")) else {
                return Err(self.expected("a label"));
            };
            let operation = Operation::Jump(self.block(name));
            jump = Some(Instruction { result: None, operation, debug });
        }
        Ok([Instruction { result, operation, debug }].into_iter().chain(jump))
    }

    fn operation(&mut self) -> Translated<Operation<'a>> {
        let keyword = self.word()?;
        self.skip_flags();
        if let Some(op) = BinaryOp::from_keyword(keyword) {
            return self.pair().map(|(left, right)| Operation::Binary(op, left, right));
        }
        if let Some(op) = FloatOp::from_keyword(keyword) {
            return self.pair().map(|(left, right)| Operation::Float(op, left, right));
        }
        if let Some(op) = CastOp::from_keyword(keyword) {
            return self.cast().map(|(operand, ty)| Operation::Cast(op, operand, ty));
        }
        Ok(match keyword {
            "icmp" => {
                let predicate = self.keyword(Predicate::from_keyword)?;
                let (left, right) = self.pair()?;
                Operation::Compare(predicate, left, right)
            }
            "fcmp" => {
                let predicate = self.keyword(FloatPredicate::from_keyword)?;
                let (left, right) = self.pair()?;
                Operation::FloatCompare(predicate, left, right)
            }
            "fneg" => Operation::FloatNegate(self.operand()?),
            "freeze" => Operation::Freeze(self.operand()?),
            "select" => {
                Operation::Select(self.operand()?, self.next_operand()?, self.next_operand()?)
            }
            "phi" => self.phi()?,
            "extractvalue" => Operation::Extract(self.operand()?, self.indices()?),
            "insertvalue" => {
                Operation::Insert(self.operand()?, self.next_operand()?, self.indices()?)
            }
            "getelementptr" => {
                let (element, operands) = self.element()?;
                Operation::Element(element, operands)
            }
            "alloca" => self.alloca()?,
            "load" | "store" | "atomicrmw" | "cmpxchg" => self.access(keyword)?,
            "fence" => Operation::Fence,
            "call" | "callbr" | "tail" | "notail" | "invoke" => self.call()?,
            "br" => self.branch()?,
            "switch" => self.switch()?,
            "ret" if self.eat_word("void") => Operation::Return(None),
            "ret" => Operation::Return(Some(self.operand()?)),
            "unreachable" | "landingpad" | "resume" => Operation::Unreachable,
            "musttail" => {
                return Err(Problem::Unsupported("a guaranteed tail call (`become`)".into()));
            }
            _ => return Err(Problem::Unsupported(format!("the instruction `{keyword}`"))),
        })
    }

    fn keyword<T>(&mut self, look_up: fn(&str) -> Option<T>) -> Translated<T> {
        let word = self.word()?;
        look_up(word).ok_or_else(|| Problem::Unsupported(format!("the operation `{word}`")))
    }

    /// Two values after one type.
    fn pair(&mut self) -> Translated<(Operand<'a>, Operand<'a>)> {
        let left = self.operand()?;
        self.expect(',')?;
        let right = self.value_of(&left.ty)?;
        Ok((left, right))
    }

    fn indices(&mut self) -> Translated<Vec<u32>> {
        let mut indices = Vec::new();
        while self.has_more_operands() {
            self.advance();
            indices.push(self.number()?);
        }
        Ok(indices)
    }

    fn phi(&mut self) -> Translated<Operation<'a>> {
        let ty = self.ty()?;
        let mut incoming = Vec::new();
        while self.eat('[') {
            let value = self.value_of(&ty)?;
            self.expect(',')?;
            incoming.push((value, self.block_reference()?));
            self.expect(']')?;
            self.eat(',');
        }
        Ok(Operation::Phi(ty, incoming))
    }

    fn alloca(&mut self) -> Translated<Operation<'a>> {
        let ty = self.ty()?;
        let mut size = ty.size();
        if self.has_more_operands() {
            let Value::Bits(count) = self.next_operand()?.value else {
                return Err(Problem::Unsupported("a local variable of run-time size".into()));
            };
            size = size.saturating_mul(count.to_u32().unwrap_or(u32::MAX));
        }
        Ok(Operation::Alloca { size, alignment: self.alignment().unwrap_or(ty.alignment()) })
    }

    fn access(&mut self, keyword: &str) -> Translated<Operation<'a>> {
        self.eat_word("weak");
        let is_atomic = self.eat_word("atomic") || !matches!(keyword, "load" | "store");
        let is_volatile = self.eat_word("volatile");
        let alignment = self.alignment().unwrap_or(1);
        let at = |address| Memory { address, alignment, is_volatile, is_atomic };
        Ok(match keyword {
            "load" => Operation::Load(self.ty()?, at(self.next_operand()?)),
            "store" => Operation::Store(self.operand()?, at(self.next_operand()?)),
            "atomicrmw" => {
                let op = self.keyword(AtomicOp::from_keyword)?;
                Operation::Atomic(op, at(self.operand()?), self.next_operand()?)
            }
            _ => Operation::CompareExchange {
                memory: at(self.operand()?),
                expected: self.next_operand()?,
                new: self.next_operand()?,
            },
        })
    }

    fn call(&mut self) -> Translated<Operation<'a>> {
        let result = self.attributed_type()?;
        // Only a variadic function's type is spelled out.
        let is_variadic = self.peek() == Token::Punctuation('(');
        self.skip_parentheses()?;
        if self.eat_word("asm") {
            return self.assembly(result);
        }
        let callee = self.value_of(&Type::Pointer)?;
        self.expect('(')?;
        let arguments = self.list(')', Self::argument)?;
        Ok(Operation::Call(Call { result, callee, arguments, is_variadic }))
    }

    fn branch(&mut self) -> Translated<Operation<'a>> {
        if self.eat_word("label") {
            return self.block_reference().map(Operation::Jump);
        }
        let condition = self.operand()?;
        let targets = [self.next_label()?, self.next_label()?];
        let weights = self.attachment("prof");
        let expected = weights.and_then(|node| self.module.metadata.expected_condition(node));
        Ok(Operation::Branch { condition, targets, expected })
    }

    fn switch(&mut self) -> Translated<Operation<'a>> {
        let value = self.operand()?;
        let default = self.next_label()?;
        self.expect('[')?;
        let mut cases = Vec::new();
        while !self.eat(']') {
            cases.push((self.operand()?, self.next_label()?));
        }
        Ok(Operation::Switch { value, cases, default })
    }

    fn next_label(&mut self) -> Translated<BlockId> {
        self.expect(',')?;
        self.expect_word("label")?;
        self.block_reference()
    }

    pub(super) fn block_reference(&mut self) -> Translated<BlockId> {
        let Token::Local(name) = self.advance() else { return Err(self.expected("a label")) };
        Ok(self.block(name))
    }

    pub(super) fn block(&mut self, name: &str) -> BlockId {
        let next = self.blocks.len();
        BlockId(*self.blocks.entry(name.into()).or_insert(next))
    }
}
