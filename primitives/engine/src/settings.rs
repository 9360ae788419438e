//! Which arithmetic runs, and on how many threads. Neither changes any result.
//!
//! By default the fastest arithmetic that the CPU has runs on all its cores.
//! `PAIRLANE_ARITHMETIC` and `PAIRLANE_THREADS` override that, and [`install`] overrides both.

use std::{
    env, fmt,
    num::NonZeroUsize,
    str::FromStr,
    sync::{Arc, LazyLock, RwLock},
};

use crate::Engine;

/// The most threads that an engine may have.
pub const MAX_THREADS: usize = 1024;

/// An implementation of the field arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// One element at a time, on any CPU.
    Portable,
    /// Eight elements at a time, on x86-64 with AVX-512 IFMA.
    Ifma,
}

impl Arithmetic {
    /// Every arithmetic that a user can name, slowest first.
    pub const ALL: [Self; 2] = [Self::Portable, Self::Ifma];

    /// Its name in `PAIRLANE_ARITHMETIC`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Ifma => "ifma",
        }
    }

    /// Whether this CPU can run it.
    pub fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Ifma {
            return crate::ifma::is_supported();
        }
        self == Self::Portable
    }

    /// Those that this CPU can run, slowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|arithmetic| arithmetic.is_supported())
    }

    /// The fastest that this CPU can run.
    pub fn fastest() -> Self {
        Self::supported().last().unwrap_or(Self::Portable)
    }
}

impl fmt::Display for Arithmetic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Arithmetic {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let named = |arithmetic: &Self| arithmetic.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| SettingsError::Unknown(text.into()))
    }
}

/// Why settings cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    /// No arithmetic has this name.
    #[error("the arithmetic (PAIRLANE_ARITHMETIC) must be portable or ifma, not {0:?}")]
    Unknown(String),
    /// The CPU lacks the instructions.
    #[error("this CPU cannot run the {0} arithmetic; its fastest is {best}", best = Arithmetic::fastest())]
    Unsupported(Arithmetic),
    /// The thread count is no number, or out of range.
    #[error("the thread count (PAIRLANE_THREADS) must be from 1 to {MAX_THREADS}, not {0:?}")]
    Threads(String),
    /// The system refused to start the threads.
    #[error("cannot start the arithmetic threads: {0}")]
    Spawn(String),
}

/// A choice of arithmetic and thread count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The field arithmetic.
    pub arithmetic: Arithmetic,
    /// How many threads a large input is split across.
    pub threads: usize,
}

impl Default for Settings {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { arithmetic: Arithmetic::fastest(), threads: cores.min(MAX_THREADS) }
    }
}

impl Settings {
    /// The defaults, overridden by the environment. An empty variable counts as unset.
    pub fn from_env() -> Result<Self, SettingsError> {
        let variable = |name| {
            let value = env::var_os(name)?.to_string_lossy().trim().to_owned();
            (!value.is_empty()).then_some(value)
        };
        let mut settings = Self::default();
        if let Some(name) = variable("PAIRLANE_ARITHMETIC") {
            settings.arithmetic = name.parse()?;
        }
        if let Some(count) = variable("PAIRLANE_THREADS") {
            settings.threads = count.parse().map_err(|_| SettingsError::Threads(count))?;
        }
        Ok(settings)
    }
}

static INSTALLED: RwLock<Option<Arc<Engine>>> = RwLock::new(None);

/// A host function cannot fail for a bad variable, and no setting changes a result, so this warns
/// and carries on. A program that would rather stop calls [`install`] as it starts.
static FROM_ENV: LazyLock<Arc<Engine>> = LazyLock::new(|| {
    let engine = Settings::from_env().and_then(Engine::new).unwrap_or_else(|error| {
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "pairlane: {error}; using the defaults");
        Engine::new(Settings::default()).unwrap_or_else(|_| Engine::portable())
    });
    Arc::new(engine)
});

/// Makes every later call in this process use `settings`.
pub fn install(settings: Settings) -> Result<(), SettingsError> {
    let engine = Arc::new(Engine::new(settings)?);
    *INSTALLED.write().unwrap_or_else(|poisoned| poisoned.into_inner()) = Some(engine);
    Ok(())
}

/// The settings in force.
pub fn current() -> Settings {
    engine().settings()
}

pub(crate) fn engine() -> Arc<Engine> {
    let installed = INSTALLED.read().unwrap_or_else(|poisoned| poisoned.into_inner()).clone();
    installed.unwrap_or_else(|| FROM_ENV.clone())
}
