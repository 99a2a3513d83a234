"""Where jobs run: local cores or a Dask cluster."""
