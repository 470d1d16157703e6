//! The window. Only the lines that have changed are redrawn.

mod canvas;
mod scale;

use std::num::NonZeroU32;
use std::ops::Range;
use std::rc::Rc;

use anyhow::anyhow;
use softbuffer::{Context, Rect, SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};
use x68kit_machine::Frame;
use x68kit_roms::Font;

pub(super) use self::canvas::Canvas;
use self::scale::Scaler;

/// The window's first size is the larger of these that leaves room on the monitor.
const LARGE: LogicalSize<u32> = LogicalSize::new(1024, 768);
const SMALL: LogicalSize<u32> = LogicalSize::new(768, 576);

const TITLE: &str = "x68kit";

const CAPTION_FONT: Font = Font::ANK_8X16;
const CAPTION_MARGIN: usize = 8;
const CAPTION_PAPER: u32 = 0x20_2840;
const CAPTION_INK: u32 = 0xFF_FFFF;

pub(super) struct View {
    window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    program: Option<String>,
    size: (usize, usize),
    scaler: Option<Scaler>,
    /// The picture and the caption that are in the window, unless it needs painting afresh.
    shown: Option<(Vec<u32>, String)>,
}

/// The error can hold a window's handle, which may not leave its thread.
#[expect(clippy::needless_pass_by_value, reason = "it is passed to map_err")]
fn drawing_failed(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

impl View {
    pub(super) fn open(event_loop: &ActiveEventLoop, full_screen: bool) -> anyhow::Result<Self> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()));
        let size =
            if room.is_none_or(|room| room.height > LARGE.height + 100) { LARGE } else { SMALL };
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(size)
            .with_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        let window = Rc::new(event_loop.create_window(attributes)?);
        let context = Context::new(Rc::clone(&window)).map_err(drawing_failed)?;
        let surface = Surface::new(&context, Rc::clone(&window)).map_err(drawing_failed)?;
        let mut view =
            Self { window, surface, program: None, size: (0, 0), scaler: None, shown: None };
        view.invalidate();
        Ok(view)
    }

    /// Puts the name of the program that is shown, if any, in the title.
    pub(super) fn name(&mut self, program: Option<&str>) {
        if self.program.as_deref() != program {
            self.program = program.map(String::from);
            self.window.set_title(
                &program.map_or_else(|| TITLE.into(), |name| format!("{name} - {TITLE}")),
            );
        }
    }

    pub(super) fn toggle_full_screen(&self) {
        let windowed = self.window.fullscreen().is_none();
        self.window.set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
    }

    /// Hides the host's pointer and keeps it in the window, or lets it go.
    pub(super) fn grab_pointer(&self, grabbed: bool) -> anyhow::Result<()> {
        let grab = |mode| self.window.set_cursor_grab(mode);
        if grabbed {
            grab(CursorGrabMode::Locked).or_else(|_| grab(CursorGrabMode::Confined))?;
        } else {
            grab(CursorGrabMode::None)?;
        }
        self.window.set_cursor_visible(!grabbed);
        Ok(())
    }

    /// The picture's pixel under the host's pointer.
    pub(super) fn pixel_at(&self, position: PhysicalPosition<f64>) -> Option<(usize, usize)> {
        Some(self.scaler.as_ref()?.pixel_at(position.x, position.y))
    }

    /// The window has been resized or uncovered.
    pub(super) fn invalidate(&mut self) {
        let size = self.window.inner_size();
        (self.size, self.shown) = ((size.width as usize, size.height as usize), None);
    }

    /// Shows `frame`, with the lines of `caption` over it. Nothing is done if nothing has changed.
    pub(super) fn show(&mut self, frame: &Frame, caption: &str) -> anyhow::Result<()> {
        let [Some(width), Some(height)] =
            [self.size.0, self.size.1].map(|n| NonZeroU32::new(n as u32))
        else {
            return Ok(());
        };
        if self.scaler.take_if(|scaler| !scaler.fits(frame, self.size)).is_some() {
            self.shown = None;
        }
        let scaler = self.scaler.get_or_insert_with(|| Scaler::new(frame, self.size));
        let shown = self.shown.as_ref().filter(|(_, shown)| shown == caption);
        let changed = shown.map(|(pixels, _)| changed_lines(pixels, frame));
        if changed.as_ref().is_some_and(Range::is_empty) {
            return Ok(());
        }

        self.surface.resize(width, height).map_err(drawing_failed)?;
        let mut buffer = self.surface.buffer_mut().map_err(drawing_failed)?;
        // A buffer of age 1 still holds what was last presented.
        let rows = if let Some(lines) = changed.filter(|_| buffer.age() == 1) {
            scaler.draw(frame, lines, &mut buffer)
        } else {
            buffer.fill(0);
            scaler.draw(frame, 0..frame.height, &mut buffer);
            0..self.size.1
        };
        draw_caption(&mut Canvas { pixels: &mut buffer, width: self.size.0 }, caption);
        let damage = NonZeroU32::new(rows.len() as u32).map(|height| Rect {
            x: 0,
            y: rows.start as u32,
            width,
            height,
        });
        buffer.present_with_damage(damage.as_slice()).map_err(drawing_failed)?;

        let (pixels, shown_caption) = self.shown.get_or_insert_default();
        pixels.clone_from(&frame.pixels);
        caption.clone_into(shown_caption);
        Ok(())
    }
}

/// From the first line of `frame` that differs from `old` to the last.
fn changed_lines(old: &[u32], frame: &Frame) -> Range<usize> {
    let lines = old.chunks(frame.width).zip(frame.pixels.chunks(frame.width)).enumerate();
    let mut changed = lines.filter(|(_, (old, new))| old != new).map(|(line, _)| line);
    changed.next().map_or(0..0, |first| first..changed.next_back().unwrap_or(first) + 1)
}

fn draw_caption(canvas: &mut Canvas, caption: &str) {
    let scale = (canvas.width / 900).max(1);
    let margin = CAPTION_MARGIN * scale;
    let (cell_width, cell_height) = (CAPTION_FONT.width * scale, CAPTION_FONT.height * scale);
    let Some(columns) = caption.lines().map(|line| line.chars().count()).max() else { return };
    let size =
        (columns * cell_width + 2 * margin, caption.lines().count() * cell_height + 2 * margin);
    canvas.fill((margin, margin), size, CAPTION_PAPER);
    for (row, line) in caption.lines().enumerate() {
        canvas.write(
            (2 * margin, 2 * margin + row * cell_height),
            line,
            CAPTION_FONT,
            scale,
            CAPTION_INK,
        );
    }
}
