"""Pictures of small values, as SVG that takes the page's colours. It knows nothing of formats."""
