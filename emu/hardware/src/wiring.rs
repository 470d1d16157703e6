//! The wires that more than one chip has a part in. The others are in each chip's `drive`.

use x68kit_m68k::Cycles;

use crate::chips::io_controller::Source;
use crate::chips::mfp::gpip;
use crate::clock::Clock;
use crate::map::Chips;

impl Chips {
    /// The levels of those inputs of the MFP that change: the CRTC's three, and the YM2151's.
    pub(crate) fn gpip_levels(&self, now: Cycles) -> u8 {
        let opm = if self.sound.is_interrupting() { 0 } else { gpip::FM_IRQ };
        self.video.beam_at(now).signals() | opm
    }

    /// Shows the MFP its inputs.
    pub(crate) fn update_gpip(&mut self, now: Cycles) {
        self.mfp.set_inputs(self.gpip_levels(now));
    }

    /// Shows the MFP the CRTC's signals, and schedules the next edge that can have a consequence.
    pub(crate) fn update_beam(&mut self, now: Cycles) {
        let enabled = [gpip::CRTC_IRQ, gpip::H_SYNC].into_iter();
        let enabled = enabled.filter(|&input| self.mfp.is_input_enabled(input));
        self.video.update_beam(gpip::V_DISP | enabled.sum::<u8>(), now);
        self.update_gpip(now);
    }

    /// Both the SCC and the keyboard can ask the mouse for a packet, which goes to the SCC.
    pub(crate) fn poll_mouse(&mut self, now: Cycles, clock: Clock) {
        if self.scc.can_hear_mouse() {
            self.scc.send_from_mouse(self.mouse.take_packet(), now, clock);
        }
    }

    /// Shows the I/O controller the printer's ready line.
    pub(crate) fn update_printer(&mut self) {
        self.io_controller.set_line(Source::Printer, self.printer.is_ready());
    }

    /// The keyboard holds its bytes back until the last one has been read.
    pub(crate) fn update_keyboard(&mut self, now: Cycles) {
        let is_ready = self.mfp.can_receive() && self.system_port.keyboard_may_send();
        self.keyboard.schedule(is_ready, now);
    }
}
