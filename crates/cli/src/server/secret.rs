//! Keeps the other accounts of this machine from using the server.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

/// What a request must know to be answered. Only the printed address has it.
pub struct Secret {
    secret: String,
    /// Any account can see the arguments with which a browser is started. So that gets this in place
    /// of the secret, and can exchange it once.
    ticket: String,
    is_redeemed: AtomicBool,
}

fn random_word() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl Secret {
    pub fn new() -> io::Result<Self> {
        Ok(Self { secret: random_word()?, ticket: random_word()?, is_redeemed: false.into() })
    }

    /// The folder of the page that has the secret.
    pub fn path(&self) -> String {
        format!("/{}/", self.secret)
    }

    /// The path that leads there once.
    pub fn ticket_path(&self) -> String {
        format!("/open/{}", self.ticket)
    }

    /// The secret path, if the ticket has not been used.
    pub(super) fn redeem(&self) -> Option<String> {
        (!self.is_redeemed.swap(true, Ordering::Relaxed)).then(|| self.path())
    }
}
