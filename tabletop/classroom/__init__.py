"""Classes, pupils' work, result codes and pooling."""
