//! Cutdeck: a Discord bot for playing with cards.

pub mod cli;
mod collection;
mod config;
pub mod deck;
mod discord;
mod ids;
pub mod kittens;
mod monitor;
pub mod picture;
mod present;
pub mod sandbox;
mod secrecy;
mod service;
mod store;
mod table;
