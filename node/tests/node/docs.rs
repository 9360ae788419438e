//! Runs the `sh` blocks of the guides, in order, against a dev node.

use std::fs;

use crate::support::{Desk, dev_node, repository};

#[tokio::test(flavor = "multi_thread")]
async fn the_guides_work_as_written() {
    let (node, _) = dev_node().await;
    for guide in ["groth16", "accumulator", "host-functions"] {
        let text = fs::read_to_string(repository(&format!("docs/{guide}.md"))).unwrap();
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let script = blocks.collect::<String>();
        assert!(script.contains("pairlane "), "{guide} has no commands");
        let desk = Desk::new(Some(&node));
        let ceremony = repository("primitives/accumulator/fixtures/small.ptau");
        fs::copy(ceremony, desk.path("ceremony.ptau")).unwrap();
        desk.script(&script).exits(0);
    }
}
