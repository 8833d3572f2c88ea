"""Word alignment: Gibbs sampling both ways, then symmetrisation."""
