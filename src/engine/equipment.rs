//! What a rule needs before a search: its network and its tables, which all engines share.

use std::sync::Arc;

use super::Error;
use crate::eval::Network;
use crate::game::Rule;
use crate::position::prepare_tables;

/// The embedded network for `rule`.
pub fn network(_rule: Rule) -> Arc<Network> {
    Network::embedded()
}

/// The same, with the tables of `rule` built too, unless the system has no room for them.
pub fn prepare(rule: Rule) -> Result<Arc<Network>, Error> {
    Network::embedded_if_room().ok_or(Error::OutOfMemory("memory for the network"))?;
    if !prepare_tables(rule) {
        return Err(Error::OutOfMemory("memory for the rule's tables"));
    }
    Ok(network(rule))
}
