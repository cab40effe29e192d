//! What the offline pages share.
