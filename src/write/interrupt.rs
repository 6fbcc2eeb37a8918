//! Ctrl-C and its like, put off until the files under way are whole.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::signal;

/// Set once the user has asked to stop.
#[derive(Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From here on a signal waits for the files being replaced.
    pub fn catch(&self) -> io::Result<()> {
        for signal in [signal::SIGINT, signal::SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&self.0))?;
        }
        #[cfg(unix)]
        {
            signal_hook::flag::register(signal::SIGHUP, Arc::clone(&self.0))?;
            // Caught, a limit on file size is an error like a full disk, and not the end of the process.
            signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
        }
        Ok(())
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
