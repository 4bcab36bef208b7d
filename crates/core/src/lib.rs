//! Places chess pieces so that none attacks another.

mod vector;
