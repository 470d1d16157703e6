//! Every form of every instruction, on its own.

use std::collections::BTreeMap;
use std::mem::discriminant;

use fastrand::Rng;
use x68kit_jit::{Jit, Settings};
use x68kit_m68k::decode::{ExtendedOperation, Operand, Operation, UnaryOperation};
use x68kit_m68k::timing::BUS_CYCLE;
use x68kit_m68k::{Accelerator, Address, Bus, Cycles, Flow, Instruction, Stretch, status};

use crate::generator::{self, DATA};
use crate::twins::{CODE, Computer, EAGER, VIDEO, on_each_target};

const STATES: usize = 24;

/// The opcodes, grouped by operation, size and addressing modes.
fn forms() -> BTreeMap<String, Vec<u16>> {
    let mut forms: BTreeMap<_, Vec<u16>> = BTreeMap::new();
    for opcode in 0..=u16::MAX {
        if let Some(found) = Instruction::decode(CODE, &[opcode, 0, 0, 0, 0]) {
            let modes = [found.source, found.destination].map(|operand| discriminant(&operand));
            let form = format!("{:?} {:?} {modes:?}", found.operation, found.size);
            forms.entry(form).or_default().push(opcode);
        }
    }
    forms
}

fn is_left_to_interpreter(instruction: &Instruction) -> bool {
    use Operation as Op;
    let is_in_memory = matches!(instruction.source, Operand::PreDecrement(_));
    instruction.destination == Operand::Status
        || matches!(instruction.operation, Op::Extended(_)) && is_in_memory
        || matches!(
            instruction.operation,
            Op::Extended(ExtendedOperation::AddDecimal | ExtendedOperation::SubtractDecimal)
                | Op::Unary(UnaryOperation::NegateDecimal)
                | Op::MovePeripheral
                | Op::TestAndSet
                | Op::MoveUserStack
                | Op::ReturnAndRestore
                | Op::ReturnFromException
                | Op::Check
                | Op::Trap
                | Op::TrapOnOverflow
                | Op::Illegal
                | Op::Reset
                | Op::Stop
        )
}

/// Compiled code makes such a jump only if its target is compiled too, as in the random programs.
fn is_computed(instruction: &Instruction) -> bool {
    matches!(instruction.flow(), Flow::Jump(None) | Flow::Call(None) | Flow::Return)
}

/// Runs the instruction from several states, and gives how often it ran as translated code. In the
/// later ones, its operands may be in video memory.
fn check(words: &[u16], settings: Settings, pair: &mut [Computer; 2], rng: &mut Rng) -> usize {
    let mut jit = Jit::new(Settings { max_block_instructions: 1, ..settings });
    let mut compiled_runs = 0;
    for state in 0..STATES {
        let [compiled, interpreted] = &mut *pair;
        let cpu = &mut compiled.cpu;
        cpu.set_sr(status::SUPERVISOR | rng.u16(..32));
        for number in 0..8 {
            let is_in_video = state >= STATES / 3 && rng.u8(..4) > 0;
            cpu.set_d(number, generator::value(rng));
            cpu.set_a(
                number,
                generator::pointer(rng).wrapping_add(if is_in_video { VIDEO } else { 0 }),
            );
        }
        cpu.jump(CODE);
        cpu.set_prefetch([0, 2].map(|offset| compiled.ram.read_u16(CODE + offset).unwrap()));
        interpreted.cpu = cpu.clone();
        let (before, limit) = (cpu.instructions(), (cpu.cycles() + Cycles(600)).into());
        let ram_cycle = compiled.board.ram_wait() + Cycles(BUS_CYCLE.into()).into();
        jit.run(
            cpu,
            Stretch { ram: &mut compiled.ram, bus: &mut compiled.board, ram_cycle, limit },
        );
        (before..cpu.instructions()).for_each(|_| interpreted.step());
        compiled_runs += usize::from(cpu.instructions() > before);
        compiled.assert_same_as(interpreted, &format!("{words:04x?} {:?}", settings.target));
        compiled.board.accesses.clear();
        interpreted.board.accesses.clear();
    }
    compiled_runs
}

#[test]
fn every_form_is_compiled_and_exact() {
    let mut rng = Rng::with_seed(68000);
    let mut computer = Computer::with_code(&[]);
    rng.fill(computer.ram.bytes_mut(Address(0), DATA.end).unwrap());
    let mut pair = [computer.clone(), computer];
    for (form, opcodes) in forms() {
        let sample = Instruction::decode(CODE, &[opcodes[0], 0, 0, 0, 0]).unwrap();
        let tries = if is_left_to_interpreter(&sample) || is_computed(&sample) { 2 } else { 200 };
        let is_compiled = (0..tries).any(|_| {
            let mut words = generator::extend(*rng.choice(&opcodes).unwrap(), &mut rng);
            words.resize(16, 0);
            for computer in &mut pair {
                computer.put(CODE, &words);
            }
            let runs = on_each_target(EAGER).map(|it| check(&words, it, &mut pair, &mut rng));
            !runs.contains(&0)
        });
        assert!(is_computed(&sample) || is_compiled != is_left_to_interpreter(&sample), "{form}");
    }
}
