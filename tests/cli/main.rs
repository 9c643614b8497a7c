//! End-to-end tests: the real `judge` program, in scratch folders.

mod brute;
mod catalogue;
mod commands;
mod docs;
mod examples;
mod explore;
mod export;
mod faults;
mod files;
mod formulas;
mod harness;
mod hooks;
mod interactive;
mod interactors;
mod judging;
mod languages;
mod large;
mod layers;
mod layouts;
mod listen;
mod own_game;
mod processes;
mod quick;
mod released;
mod stress;
mod toolchains;
