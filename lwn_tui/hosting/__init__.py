"""What every way in to a hosted table shares: addresses, codes and limits."""
