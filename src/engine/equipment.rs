//! What a rule needs before a search: its network and its tables, which all engines share.

use std::sync::Arc;

use super::Error;
use crate::eval::{Embedded, Network};
use crate::game::Rule;
use crate::position::prepare_tables;

/// That network, with the tables of `rule` built too, unless the system has no room for them.
pub fn prepare(embedded: Embedded, rule: Rule) -> Result<Arc<Network>, Error> {
    let network = embedded.network_if_room().ok_or(Error::OutOfMemory("memory for the network"))?;
    if !prepare_tables(rule) {
        return Err(Error::OutOfMemory("memory for the rule's tables"));
    }
    Ok(network)
}

/// The same for play at full strength.
pub fn prepare_strongest(rule: Rule) -> Result<Arc<Network>, Error> {
    prepare(Embedded::of(rule), rule)
}
