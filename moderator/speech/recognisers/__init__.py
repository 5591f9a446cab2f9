"""Speech recognisers. To add one, meet a contract in `interface.py` and list it in `loading.py`."""
