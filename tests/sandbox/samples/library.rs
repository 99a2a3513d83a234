use std::{env, fs, io, process::Command, thread};

fn main() -> io::Result<()> {
    let path = env::temp_dir().join("a");
    io::copy(&mut io::stdin(), &mut fs::File::create(&path)?)?;
    fs::copy(&path, "b")?;
    assert!(Command::new("true").status()?.success());
    thread::available_parallelism()?;
    let text = fs::read_to_string("b")?;
    let add = move || text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>();
    println!("{}", thread::Builder::new().stack_size(64 << 20).spawn(add)?.join().unwrap());
    Ok(())
}
