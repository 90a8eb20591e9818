use teem::{Board, Gpu, GpuOptions, Grid, PictureOptions, Rule, Soup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open(&GpuOptions::default())?;
    let soup = Soup { width: 1024, height: 1024, density: 0.5, seed: 42 };
    let mut board = Board::random(&gpu, &soup, Grid::torus(1024, 1024)?, Rule::LIFE)?;
    board.step(1000)?;
    println!("{} cells at generation {}", board.population()?, board.generation());

    let folder = tempfile::tempdir()?;
    let file = folder.path().join("soup.rle");
    teem::save(&board.read_pattern()?, &file)?;
    let mut loaded = Board::new(&gpu, &teem::load(&file)?)?;
    assert_eq!(loaded.population()?, board.population()?);
    teem::save_picture(&mut loaded, &PictureOptions::default(), folder.path().join("soup.png"))?;
    Ok(())
}
