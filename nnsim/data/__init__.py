"""Tables, pictures and generated sets, turned into arrays. No Qt."""
