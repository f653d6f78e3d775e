//! Counting connections, in all and by address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use crate::link::Farewell;
use crate::lock;

pub(crate) struct Gate {
    most: usize,
    most_for_address: usize,
    inside: Arc<Mutex<Inside>>,
}

#[derive(Default)]
struct Inside {
    total: usize,
    by_network: HashMap<IpAddr, usize>,
}

/// A place inside a [`Gate`], held until dropped.
pub(crate) struct Ticket {
    network: IpAddr,
    inside: Arc<Mutex<Inside>>,
}

impl Gate {
    pub(crate) fn new(most: usize, most_for_address: usize) -> Self {
        Self { most, most_for_address, inside: Arc::default() }
    }

    pub(crate) fn admit(&self, address: IpAddr) -> Result<Ticket, Farewell> {
        // One IPv6 subscriber holds a whole /64.
        let network = match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let mut inside = lock(&self.inside);
        if inside.total >= self.most {
            return Err(Farewell::ServerFull(self.most));
        }
        let count = inside.by_network.entry(network).or_default();
        if *count >= self.most_for_address {
            return Err(Farewell::AddressFull(self.most_for_address));
        }
        *count += 1;
        inside.total += 1;
        Ok(Ticket { network, inside: self.inside.clone() })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut inside = lock(&self.inside);
        inside.total -= 1;
        match inside.by_network.get_mut(&self.network) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(inside.by_network.remove(&self.network)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_counted_by_network_and_comes_back() {
        let gate = Gate::new(2, 1);
        let admit = |address: &str| gate.admit(address.parse().unwrap());
        let first = admit("2001:db8::1").unwrap();
        assert_eq!(admit("2001:db8::2").err(), Some(Farewell::AddressFull(1)));
        let _second = admit("192.0.2.1").unwrap();
        assert_eq!(admit("192.0.2.2").err(), Some(Farewell::ServerFull(2)));
        drop(first);
        assert!(admit("2001:db8::2").is_ok());
    }
}
