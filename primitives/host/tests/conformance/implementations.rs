//! Every implementation of the byte API, and calls that must come out the same on all of them.

use std::sync::LazyLock;

use pairlane_engine::Engine;
use pairlane_host::{
    Backend, Error, Function, Host, Rfc163, Wasm,
    settings::{Arithmetic, Settings},
};

type Run = dyn Fn(Function, &[u8], &[u8], &mut [u8]) -> Result<(), Error> + Send + Sync;
type Implementation = (String, Box<Run>);

const BACKENDS: usize = 3;

/// The three backends, then each arithmetic on one thread and on two.
static ALL: LazyLock<Vec<Implementation>> = LazyLock::new(|| {
    let mut all: Vec<Implementation> = vec![
        ("Host".into(), Box::new(Host::run)),
        ("Rfc163".into(), Box::new(Rfc163::run)),
        ("Wasm".into(), Box::new(Wasm::run)),
    ];
    for arithmetic in Arithmetic::supported() {
        for threads in [1, 2] {
            let engine = Engine::new(Settings { arithmetic, threads }).unwrap();
            all.push((
                format!("{arithmetic} on {threads} threads"),
                Box::new(move |function, first, second, out| {
                    engine.run(function.operation(), first, second, out)
                }),
            ));
        }
    }
    all
});

/// One call of a function.
pub struct Call<'a> {
    label: String,
    function: Function,
    first: &'a [u8],
    second: &'a [u8],
    buffer: usize,
}

impl<'a> Call<'a> {
    /// A call whose buffer fits the first list.
    pub fn new(label: &str, function: Function, first: &'a [u8], second: &'a [u8]) -> Self {
        let operation = function.operation();
        let buffer = operation.output_bytes(first.len() / operation.inputs().0.bytes());
        Self { label: format!("{}, {label}", function.name()), function, first, second, buffer }
    }

    /// The same call with a buffer that is `change` bytes too long.
    pub fn with_buffer_off_by(self, change: isize) -> Self {
        Self { buffer: self.buffer.saturating_add_signed(change), ..self }
    }

    /// The result on which all implementations agree.
    #[track_caller]
    pub fn everywhere(&self) -> Result<Vec<u8>, Error> {
        self.agreed(&ALL)
    }

    /// The result on which the three backends agree: for inputs too large to run everywhere.
    #[track_caller]
    pub fn on_backends(&self) -> Result<Vec<u8>, Error> {
        self.agreed(&ALL[..BACKENDS])
    }

    #[track_caller]
    fn agreed(&self, implementations: &[Implementation]) -> Result<Vec<u8>, Error> {
        let (reference, others) = implementations.split_first().unwrap();
        let expected = self.on(reference);
        for other in others {
            let result = self.on(other);
            assert!(
                result == expected,
                "{}: {} gives {:.400}, and {} gives {:.400}",
                self.label,
                reference.0,
                format!("{:?}", expected.as_ref().map(hex::encode)),
                other.0,
                format!("{:?}", result.as_ref().map(hex::encode)),
            );
        }
        expected
    }

    /// Starts from a dirty buffer, which a result must overwrite and an error must zero.
    #[track_caller]
    fn on(&self, (name, run): &Implementation) -> Result<Vec<u8>, Error> {
        let mut out = vec![0xa5; self.buffer];
        let status = run(self.function, self.first, self.second, &mut out);
        let zeroed = out.iter().all(|&byte| byte == 0);
        assert!(status.is_ok() || zeroed, "{}: {name} left bytes in the buffer", self.label);
        status.map(|()| out)
    }
}

/// The `_unchecked` twin of a plain function, or the plain function of a twin.
pub fn twin(function: Function) -> Option<Function> {
    match function.name().strip_suffix("_unchecked") {
        Some(plain) => Function::from_name(plain),
        None => Function::from_name(&format!("{}_unchecked", function.name())),
    }
}

pub fn is_unchecked(function: Function) -> bool {
    function.name().ends_with("_unchecked")
}
