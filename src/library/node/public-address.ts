import ipaddr from 'ipaddr.js';

/** Azure serves its machines' configuration from this address, which lies in a public range. */
const AZURE_HOST = '168.63.129.16';
const GLOBAL_UNICAST = '2000::/3';
/** How a network with only IPv6 reaches an IPv4 address. */
const NAT64 = '64:ff9b::/96';

/** Whether an IP address is on the public internet, and not private, loopback, link-local or otherwise reserved. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const ip = ipaddr.process(address);
  if (ip.kind() === 'ipv4') return ip.range() === 'unicast' && ip.toString() !== AZURE_HOST;
  if (ip.match(ipaddr.parseCIDR(NAT64))) return isPublicAddress(ip.toByteArray().slice(-4).join('.'));
  return ip.range() === 'unicast' && ip.match(ipaddr.parseCIDR(GLOBAL_UNICAST));
}
