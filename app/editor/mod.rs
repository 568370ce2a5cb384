//! The editor.
//!
//! Input becomes an edit of the document, a worker re-runs the scenario, and the panes draw from the
//! document, the recording and the playhead. A pane keeps only its view: what is open, and the zoom.
//!
//! Each folder imports only from those before it: `ui`, `session`, `features`, `shell`.

pub(crate) mod features;
mod session;
mod shell;
pub(crate) mod ui;

use eframe::egui::{self, ViewportCommand};
use lookout_project::Project;
use lookout_runtime::link::ListenOptions;
pub use session::{Session, Workspace};

use self::{
    features::{
        capture, checks, dialogs, import, mission, play,
        saving::{self, Next},
    },
    session::{Leftover, Recovery},
    shell::{bars, commands, dock::Dock},
    ui::{fonts, screen_reader, theme, typing},
};

const PREFERENCES_KEY: &str = "preferences";
/// Release 1 kept its single layout under `layout`, which is left unread.
const LAYOUTS_KEY: &str = "workspaces";

/// The whole window.
pub struct Editor {
    session: Session,
    dock: Dock,
    title: String,
    fonts: fonts::Fallback,
    recovery: Option<Recovery>,
}

/// Opens the window, and returns when it closes. It starts on the `offered` capture, folder of captures, map or picture.
pub fn launch(project: Project, offered: Option<&std::path::Path>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Lookout")
        .with_app_id("lookout")
        .with_inner_size(theme::WINDOW_SIZE)
        .with_min_inner_size(theme::SMALLEST_WINDOW);
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/lookout.png"));
    let viewport = icon.into_iter().fold(viewport, egui::ViewportBuilder::with_icon);
    let options = eframe::NativeOptions {
        viewport,
        // winit's own menu takes Cmd+Q and ends the process unasked. Without it, the key reaches the editor's Quit.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native(
        "Lookout",
        options,
        Box::new(|creation| {
            let mut editor = Editor::new(creation, project);
            editor.session.window.native_dialogs = true;
            editor.session.checks.watching = true;
            editor.listen(ListenOptions::default());
            match offered {
                Some(path) if crate::capture::is_capture(path) => capture::open(&editor.session, path),
                Some(path) if path.is_dir() => editor.session.open_playtests(path),
                Some(path) => import::offer(&editor.session, path),
                None => {}
            }
            if let Some(folder) = eframe::storage_dir("lookout") {
                editor.keep_unsaved_edits_in(&folder.join("recovery"));
            }
            Ok(Box::new(editor))
        }),
    )
}

impl Editor {
    pub fn new(creation: &eframe::CreationContext, project: Project) -> Self {
        fonts::install(&creation.egui_ctx);
        theme::install(&creation.egui_ctx);
        creation.egui_ctx.add_plugin(screen_reader::WithoutIcons);
        creation.egui_ctx.add_plugin(typing::Typing::default());
        let preferences = creation.storage.and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY));
        let layouts = creation.storage.and_then(|storage| eframe::get_value(storage, LAYOUTS_KEY));
        let session = Session::new(&creation.egui_ctx, project, preferences.unwrap_or_default());
        Self {
            session,
            dock: Dock::new(layouts.unwrap_or_default()),
            title: String::new(),
            fonts: Default::default(),
            recovery: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Lets games link to it.
    pub fn listen(&mut self, options: ListenOptions) {
        self.session.listen(options);
    }

    /// Keeps a copy of unsaved edits in `folder`, and offers back any that a killed editor left there.
    pub fn keep_unsaved_edits_in(&mut self, folder: &std::path::Path) {
        Leftover::all_in(folder)
            .into_iter()
            .for_each(|leftover| self.session.ask(dialogs::Recovered(Some(leftover))));
        match Recovery::start(folder) {
            Ok(recovery) => self.recovery = Some(recovery),
            Err(error) => self.session.set_status(format!("Unsaved edits will not survive a crash: {error}")),
        }
    }

    fn handle_window(&mut self, ctx: &egui::Context) {
        let session = &self.session;
        if ctx.input(|input| input.viewport().close_requested())
            && !session.window.quitting
            && session.has_unsaved()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            saving::after_saving(session, Next::Quit);
        }
        if let Some(path) =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            saving::after_saving(session, Next::Open(path));
        }
        let title =
            format!("{}{} - Lookout", session.project_name(), if session.has_unsaved() { "*" } else { "" });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        let session = &mut self.session;
        play::update(session);
        mission::update(session);
        commands::run_shortcuts(&ctx, session);
        session.begin_frame();
        self.fonts.follow(&ctx, session.document());
        bars::show(ui, session);
        session.apply_actions();
        egui::CentralPanel::no_frame().show(ui, |ui| self.dock.show(ui, session));
        session.apply_actions();
        dialogs::show(&ctx, session);

        session.end_frame();
        checks::update(session);
        session.apply_actions();
        self.recovery.iter_mut().for_each(|recovery| recovery.follow(session));
        // After the panes, so that closing counts a value that was still being typed.
        self.handle_window(&ctx);
        self.session.apply_actions();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, PREFERENCES_KEY, &self.session.preferences);
        eframe::set_value(storage, LAYOUTS_KEY, self.dock.layouts());
    }
}
