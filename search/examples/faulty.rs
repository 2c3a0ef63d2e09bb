//! A catalogued fault as a program: `faulty NAME < log`, for a log in the strict form.
//!
//! With no name, it lists each fault with the length of the shortest log known to show it.

#[path = "../tests/setter/notation.rs"]
mod notation;

use std::{env, error::Error, io};

use stoker_search::basic::faults::Fault;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(name) = env::args().nth(1) else {
        for fault in Fault::all() {
            println!("{} {}", fault.name(), notation::shortest(fault.name()).ops.len());
        }
        return Ok(());
    };
    let fault = Fault::named(&name).ok_or("no such fault: run without arguments for the list")?;
    let input = io::read_to_string(io::stdin())?;
    let (_count, ops) = input.split_once('\n').ok_or("the log has no count line")?;
    print!("{}", fault.answer(&notation::parse(ops)));
    Ok(())
}
