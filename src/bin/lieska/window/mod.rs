pub fn run(_: &crate::cli::SceneOptions) -> anyhow::Result<()> {
    Ok(())
}
