//! The event loop: the window's events in, and pictures out.

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, NamedKey, PhysicalKey};
use winit::window::WindowId;
use x68kit_machine::MouseButton;
use x68kit_player::input::{Change, Control, HostKey, HostPointer, Hotkey, Keyboard};

use super::Args;
use super::caption::Caption;
use super::game::Game;
use super::gamepad::Gamepads;
use super::menu::{Choice, Menu};
use super::player::Player;
use super::speaker::Speaker;
use super::view::View;
use crate::console::{self, Signals};

/// How often gamepads, signals and the caption are looked at while no game runs.
const IDLE_INTERVAL: Duration = Duration::from_millis(30);
/// Frames that come closer together than this, as in fast-forward, are not all shown.
const MIN_FRAME_INTERVAL: Duration = Duration::from_millis(10);

pub(super) struct App<'a> {
    args: &'a Args,
    /// Present if no program was named. It is on the screen while there is no player.
    menu: Option<Menu>,
    player: Option<Player>,
    view: Option<View>,
    shown_at: Instant,
    caption: Caption,
    keyboard: Keyboard,
    pointer: HostPointer,
    gamepads: Gamepads,
    speaker: Speaker,
    signals: Signals,
    alt: bool,
    grabbed: bool,
    /// How the process is to end, once that is known.
    outcome: Option<anyhow::Result<u8>>,
}

impl<'a> App<'a> {
    pub(super) fn new(args: &'a Args) -> anyhow::Result<Self> {
        let start = |(program, arguments)| Game::start(args, Path::new(program), arguments);
        let player = args.command.split_first().map(start).transpose()?.map(Player::new);
        Ok(Self {
            args,
            menu: player.is_none().then(Menu::new),
            player,
            view: None,
            shown_at: Instant::now(),
            caption: Caption::default(),
            keyboard: Keyboard::default(),
            pointer: HostPointer::default(),
            gamepads: Gamepads::new(args.pad_key.clone()),
            speaker: Speaker::open(args.mute),
            signals: Signals::catch()?,
            alt: false,
            grabbed: false,
            outcome: None,
        })
    }

    /// Completes the game's files, however the event loop has `ended`.
    pub(super) fn finish(mut self, ended: anyhow::Result<()>) -> anyhow::Result<ExitCode> {
        // A window that is left belongs to a display that has gone, and closing it would call that.
        std::mem::forget(self.view.take());
        self.check(ended);
        let game = self.end_game();
        if let (Some(Err(_)), Err(error)) = (&self.outcome, &game) {
            console::warn(&format!("{error:#}"));
        }
        Ok(self.outcome.transpose()?.unwrap_or(0).max(game?).into())
    }

    fn end_game(&mut self) -> anyhow::Result<u8> {
        self.player.take().map_or(Ok(0), |player| player.game.finish(self.args))
    }

    /// Goes back to the menu if a game came from there, and otherwise closes the window.
    fn leave(&mut self) -> anyhow::Result<()> {
        if self.menu.is_none() || self.player.is_none() {
            self.outcome = Some(Ok(0));
            return Ok(());
        }
        self.grab(false)?;
        self.end_game().map(drop)
    }

    fn grab(&mut self, grabbed: bool) -> anyhow::Result<()> {
        if let Some(view) = self.view.as_ref().filter(|_| grabbed != self.grabbed) {
            view.grab_pointer(grabbed)?;
            self.grabbed = grabbed;
        }
        Ok(())
    }

    fn on_window_event(&mut self, event: WindowEvent) -> anyhow::Result<()> {
        let Some(view) = &mut self.view else { return Ok(()) };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.outcome = Some(Ok(0)),
            WindowEvent::Resized(_) | WindowEvent::RedrawRequested => {
                if matches!(event, WindowEvent::Resized(_)) {
                    // The window has moved under the pointer, not the pointer over the window.
                    self.pointer = HostPointer::default();
                }
                view.invalidate();
                self.show()?;
            }
            WindowEvent::ModifiersChanged(modifiers) => self.alt = modifiers.state().alt_key(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.on_key(&event)?,
            WindowEvent::DroppedFile(path) => {
                match self.player.as_mut().map(|player| player.game.insert_file(&path)) {
                    Some(Ok(message)) => self.caption.announce(message),
                    Some(Err(error)) => self.show_error(&error),
                    None => {}
                }
                self.show()?;
            }
            WindowEvent::Focused(false) => {
                let changes = self.keyboard.release_all();
                self.apply(changes)?;
                self.grab(false)?;
            }
            WindowEvent::CursorMoved { position, .. } if self.pointer.moves_to(position.into()) => {
                self.track_pointer();
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if state.is_pressed() {
                    self.track_pointer();
                }
                let button = match button {
                    winit::event::MouseButton::Left => Some(MouseButton::Left),
                    winit::event::MouseButton::Right => Some(MouseButton::Right),
                    _ => None,
                };
                self.apply(button.map(|button| (Control::Mouse(button), state.is_pressed())))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Brings the guest's pointer, or the menu's choice, to where the host's pointer is.
    fn track_pointer(&mut self) {
        let position = self.pointer.position().filter(|_| !self.grabbed);
        let pixel = position.and_then(|position| self.view.as_ref()?.pixel_at(position.into()));
        match (pixel, &mut self.player, &mut self.menu) {
            (Some(pixel), Some(player), _) => player.game.input().point_at(pixel),
            (Some(pixel), None, Some(menu)) => menu.point_at(pixel),
            _ => {}
        }
    }

    fn on_key(&mut self, event: &KeyEvent) -> anyhow::Result<()> {
        let (code, key) = w3c_names(event);
        let key = HostKey { code: &code, key: &key, alt: self.alt };
        let changes = match Hotkey::of(&key) {
            _ if !event.state.is_pressed() => self.keyboard.release(key.code),
            Some(hotkey) if !event.repeat || hotkey.repeats() => {
                // A key that cannot do its work is no reason to end the game.
                if let Err(error) = self.on_hotkey(hotkey) {
                    self.show_error(&error);
                }
                return self.show();
            }
            // The X68000's keyboard repeats by itself.
            _ if event.repeat => return Ok(()),
            _ => {
                let as_joystick =
                    self.player.as_ref().is_some_and(|player| player.game.keys_are_joystick());
                self.keyboard.press(&key, as_joystick)
            }
        };
        self.apply(changes)
    }

    fn show_error(&mut self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        console::warn(&message);
        self.caption.announce(message);
    }

    fn on_hotkey(&mut self, hotkey: Hotkey) -> anyhow::Result<()> {
        match (hotkey, &mut self.player) {
            (Hotkey::Help, _) => self.caption.toggle_help(),
            (Hotkey::FullScreen, _) => self.view.iter().for_each(View::toggle_full_screen),
            (Hotkey::Quit, _) => self.leave()?,
            (Hotkey::Volume(change), _) => self.caption.announce(self.speaker.adjust(change)),
            (_, None) => {}
            (Hotkey::GrabMouse, _) => {
                self.grab(!self.grabbed)?;
                let message = if self.grabbed {
                    "Mouse grabbed. Alt+G releases it."
                } else {
                    "Mouse released"
                };
                self.caption.announce(message.into());
            }
            (Hotkey::Game(command), Some(player)) => {
                player
                    .execute(command)?
                    .into_iter()
                    .for_each(|message| self.caption.announce(message));
            }
        }
        Ok(())
    }

    /// Gives the changes to the game, or else to the menu.
    fn apply(&mut self, changes: impl IntoIterator<Item = Change>) -> anyhow::Result<()> {
        let mut changes = changes.into_iter();
        if let Some(player) = &mut self.player {
            changes.for_each(|change| player.game.input().change(change));
            return Ok(());
        }
        let pressed = changes.find(|&(_, down)| down);
        match pressed.and_then(|(control, _)| self.menu.as_mut()?.press(control)) {
            Some(Choice::Game(name)) => match Game::start(self.args, Path::new(name), &[]) {
                Ok(game) => self.player = Some(Player::new(game)),
                Err(error) => self.show_error(&error),
            },
            Some(Choice::Quit) => self.leave()?,
            None => {}
        }
        Ok(())
    }

    fn poll_gamepads(&mut self) -> anyhow::Result<()> {
        let pads = self.player.as_ref().map_or([None; 2], |it| it.game.machine().config().pads);
        let kinds = pads.map(Option::unwrap_or_default);
        self.keyboard.pad = kinds[0];
        let changes = self.gamepads.poll(kinds);
        if let Some(player) = &mut self.player {
            player.game.input().set_levers(self.gamepads.levers());
        }
        self.apply(changes)
    }

    /// Runs a frame if one is due, and says when there is more to do.
    fn work(&mut self) -> anyhow::Result<Instant> {
        self.poll_gamepads()?;
        if let Some(status) = self.signals.status() {
            self.outcome = Some(Ok(status));
        }
        if let Some(player) = &mut self.player {
            match player.due() {
                Some(due) if due > Instant::now() => return Ok(due),
                Some(_) => player.advance(&self.speaker)?,
                None => {}
            }
            if player.game.stop().is_some() && !self.args.hold {
                self.leave()?;
            }
        }
        if self.shown_at.elapsed() >= MIN_FRAME_INTERVAL {
            self.shown_at = Instant::now();
            self.show()?;
        }
        Ok(self
            .player
            .as_mut()
            .and_then(Player::due)
            .unwrap_or_else(|| Instant::now() + IDLE_INTERVAL))
    }

    fn show(&mut self) -> anyhow::Result<()> {
        let caption = self.caption.text(self.player.as_ref().and_then(Player::state));
        match (&mut self.view, &mut self.player, &self.menu) {
            (Some(view), Some(player), _) => {
                view.name(Some(&player.game.name));
                view.show(player.game.frame(), &caption)
            }
            (Some(view), None, Some(menu)) => {
                view.name(None);
                view.show(menu.frame(), &caption)
            }
            _ => Ok(()),
        }
    }

    fn check(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.outcome.get_or_insert(Err(error));
        }
    }
}

/// The key's place and its meaning. winit's variants have the W3C's names.
fn w3c_names(event: &KeyEvent) -> (String, String) {
    let code = match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(native) => format!("{native:?}"),
    };
    let key = match &event.logical_key {
        Key::Character(text) => text.to_string(),
        Key::Named(NamedKey::Space) => " ".into(),
        Key::Named(named) => format!("{named:?}"),
        Key::Dead(_) | Key::Unidentified(_) => "Dead".into(),
    };
    (code, key)
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.view.is_none() {
            let opened =
                View::open(event_loop, self.args.full_screen).map(|view| self.view = Some(view));
            self.check(opened);
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result = self.on_window_event(event);
        self.check(result);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(player), true) =
            (event, &mut self.player, self.grabbed)
        {
            player.game.input().move_by(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_none() {
            let result =
                self.work().map(|next| event_loop.set_control_flow(ControlFlow::WaitUntil(next)));
            self.check(result);
        }
        if self.outcome.is_some() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.view = None;
        // The system ends the loop. After Quit on macOS it never returns, so `finish` would not run.
        if self.outcome.is_none()
            && let Err(error) = self.end_game()
        {
            console::warn(&format!("{error:#}"));
        }
    }
}
