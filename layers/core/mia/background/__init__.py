"""Work that is done after the request that caused it. `lanes` says what does each kind of job."""
