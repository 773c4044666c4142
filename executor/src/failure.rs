//! Turns a failure to start into a plain message. The engine panics on some of them.

use std::{
    panic,
    process::{self, ExitCode},
    sync::Mutex,
};

/// What a panic would mean now, or none once the game is under way.
static CAUSE: Mutex<Option<String>> = Mutex::new(None);

pub fn report(message: &str) -> ExitCode {
    eprintln!("{message}");
    ExitCode::FAILURE
}

pub fn stop(message: &str) -> ! {
    report(message);
    process::exit(1)
}

pub fn explain_early_panics() {
    blame(Some("There are no usable graphics. The game needs OpenGL 3.3; check the graphics driver.".to_owned()));
    let stock = panic::take_hook();
    panic::set_hook(Box::new(move |info| match CAUSE.lock().ok().and_then(|cause| cause.clone()) {
        Some(cause) => stop(&cause),
        None => stock(info),
    }));
}

pub fn blame(cause: Option<String>) {
    if let Ok(mut current) = CAUSE.lock() {
        *current = cause;
    }
}
