//! Every host function gives the same bytes and status everywhere.

use std::sync::LazyLock;

use pairlane_engine::Engine;
use pairlane_host::{
    Backend, Error, Function, Wasm,
    settings::{Arithmetic, Settings},
    shape::Item,
};

use crate::recipe::Recipe;

static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    let threads = |arithmetic| [1, 2].map(|threads| Settings { arithmetic, threads });
    let engine = |settings| Engine::new(settings).expect("the CPU supports it");
    Arithmetic::supported().flat_map(threads).map(engine).collect()
});

/// Makes one call on arkworks, and on each arithmetic with one thread and with two. Gives the
/// function and its status.
pub fn agree(data: &[u8]) -> (Function, Result<(), Error>) {
    let mut recipe = Recipe(data);
    let function = Function::ALL[usize::from(recipe.byte()) % Function::ALL.len()];
    let operation = function.operation();
    let (first, second) = operation.inputs();
    // Most lists are short, for speed. A few pass the thresholds of windows, NTTs and threads.
    let size = usize::from(recipe.byte());
    let count = match (recipe.byte(), first) {
        (250.., Item::Scalar) => 8 * size + 1,
        (254.., _) | (_, Item::Scalar | Item::Byte) => size,
        (224.., _) => size % 40 + 1,
        _ => size % 10 + 1,
    };
    let mut lists = [Some(first), second].map(|item| match item {
        Some(item) => recipe.list(item, count),
        None => Vec::new(),
    });
    lists.iter_mut().for_each(|list| recipe.damage(list));

    let [first_list, second_list] = &lists;
    let dirty = vec![0xa5; operation.output_bytes(first_list.len() / first.bytes())];
    let mut expected = dirty.clone();
    let status = Wasm::run(function, first_list, second_list, &mut expected);
    assert!(status.is_ok() || expected.iter().all(|&byte| byte == 0), "an error left bytes");
    for engine in ENGINES.iter() {
        let mut out = dirty.clone();
        let found = engine.run(operation, first_list, second_list, &mut out);
        let (name, settings) = (function.name(), engine.settings());
        assert_eq!((found, &out), (status, &expected), "{name} with {settings:?}");
    }
    (function, status)
}

#[cfg(test)]
mod tests {
    use ark_std::rand::{RngCore, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn seeded_recipes_agree_and_reach_each_function_s_arithmetic() {
        let (mut random, mut data) = (StdRng::seed_from_u64(0), [0; 400]);
        let outcomes: Vec<_> = (0..600)
            .map(|_| {
                random.fill_bytes(&mut data);
                agree(&data)
            })
            .collect();
        for &function in Function::ALL {
            assert!(outcomes.contains(&(function, Ok(()))), "{}", function.name());
        }
        assert!(outcomes.iter().any(|(_, status)| *status == Err(Error::InvalidPoint)));
    }
}
