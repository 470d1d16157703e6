//! End-to-end tests, and the helpers that build their guests.
