# Values that azurerm took in any case, "TCP" or "tcp", and from 3 on takes only as "Tcp".
# The lists are those that `terraform validate` prints for azurerm 4.74.0.

respell "azurerm_application_gateway" {
  id        = "application-gateway-cookie-based-affinity"
  in        = "backend_http_settings"
  arguments = ["cookie_based_affinity"]
  spellings = ["Enabled", "Disabled"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_application_gateway" {
  id        = "application-gateway-protocol"
  in        = ["backend_http_settings", "http_listener"]
  arguments = ["protocol"]
  spellings = ["Http", "Https"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_application_gateway" {
  id        = "application-gateway-private-ip-address-allocation"
  in        = ["frontend_ip_configuration", "private_link_configuration.ip_configuration"]
  arguments = ["private_ip_address_allocation"]
  spellings = ["Dynamic", "Static"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_application_gateway" {
  id        = "application-gateway-probe-protocol"
  in        = "probe"
  arguments = ["protocol"]
  spellings = ["Http", "Https", "Tcp", "Tls"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_application_gateway" {
  id        = "application-gateway-firewall-mode"
  in        = "waf_configuration"
  arguments = ["firewall_mode"]
  spellings = ["Detection", "Prevention"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_cdn_endpoint" {
  id        = "cdn-endpoint-action"
  in        = "geo_filter"
  arguments = ["action"]
  spellings = ["Allow", "Block"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_cdn_endpoint" {
  id        = "cdn-endpoint-optimization-type"
  arguments = ["optimization_type"]
  spellings = [
    "DynamicSiteAcceleration", "GeneralMediaStreaming", "GeneralWebDelivery", "LargeFileDownload",
    "VideoOnDemandMediaStreaming",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_cdn_profile" {
  id        = "cdn-profile-sku"
  arguments = ["sku"]
  spellings = [
    "Standard_Akamai", "Standard_ChinaCdn", "Standard_Verizon", "Standard_Microsoft",
    "Premium_Verizon",
  ]
  source = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_dns_caa_record" {
  id        = "dns-caa-record-tag"
  in        = "record"
  arguments = ["tag"]
  spellings = ["issue", "issuewild", "iodef", "contactemail"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_express_route_circuit" {
  id        = "express-route-circuit-family"
  in        = "sku"
  arguments = ["family"]
  spellings = ["MeteredData", "UnlimitedData"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_express_route_circuit" {
  id        = "express-route-circuit-tier"
  in        = "sku"
  arguments = ["tier"]
  spellings = ["Basic", "Local", "Standard", "Premium"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_lb" {
  id        = "lb-sku"
  arguments = ["sku"]
  spellings = ["Basic", "Standard", "Gateway"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_lb_nat_pool" "azurerm_lb_nat_rule" "azurerm_lb_rule" {
  id        = "lb-nat-pool-protocol"
  arguments = ["protocol"]
  spellings = ["All", "Tcp", "Udp"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_lb_probe" {
  id        = "lb-probe-protocol"
  arguments = ["protocol"]
  spellings = ["Http", "Https", "Tcp"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_network_interface" {
  id        = "network-interface-private-ip-address-allocation"
  in        = "ip_configuration"
  arguments = ["private_ip_address_allocation"]
  spellings = ["Dynamic", "Static"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_network_security_group" {
  id        = "network-security-group-access"
  in        = "security_rule"
  arguments = ["access"]
  spellings = ["Allow", "Deny"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_network_security_group" {
  id        = "network-security-group-direction"
  in        = "security_rule"
  arguments = ["direction"]
  spellings = ["Inbound", "Outbound"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_network_security_group" {
  id        = "network-security-group-protocol"
  in        = "security_rule"
  arguments = ["protocol"]
  spellings = ["Tcp", "Udp", "Icmp", "Ah", "Esp"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_network_security_rule" {
  id        = "network-security-rule-access"
  arguments = ["access"]
  spellings = ["Allow", "Deny"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_network_security_rule" {
  id        = "network-security-rule-direction"
  arguments = ["direction"]
  spellings = ["Inbound", "Outbound"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_network_security_rule" {
  id        = "network-security-rule-protocol"
  arguments = ["protocol"]
  spellings = ["Tcp", "Udp", "Icmp", "Ah", "Esp"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_public_ip" "azurerm_public_ip_prefix" {
  id        = "public-ip-ip-version"
  arguments = ["ip_version"]
  spellings = ["IPv4", "IPv6"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_public_ip" {
  id        = "public-ip-sku"
  arguments = ["sku"]
  spellings = ["Basic", "Standard", "StandardV2"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_route" {
  id        = "route-next-hop-type"
  arguments = ["next_hop_type"]
  spellings = ["VirtualNetworkGateway", "VnetLocal", "Internet", "VirtualAppliance", "None"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_route_table" {
  id        = "route-table-next-hop-type"
  in        = "route"
  arguments = ["next_hop_type"]
  spellings = ["VirtualNetworkGateway", "VnetLocal", "Internet", "VirtualAppliance", "None"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_traffic_manager_profile" {
  id        = "traffic-manager-profile-protocol"
  in        = "monitor_config"
  arguments = ["protocol"]
  spellings = ["HTTP", "HTTPS", "TCP"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_traffic_manager_profile" {
  id        = "traffic-manager-profile-profile-status"
  arguments = ["profile_status"]
  spellings = ["Enabled", "Disabled"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway" {
  id        = "virtual-network-gateway-type"
  arguments = ["type"]
  spellings = ["ExpressRoute", "Vpn"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway" {
  id        = "virtual-network-gateway-vpn-client-protocols"
  in        = "vpn_client_configuration"
  arguments = ["vpn_client_protocols"]
  spellings = ["IkeV2", "OpenVPN", "SSTP"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway" {
  id        = "virtual-network-gateway-vpn-type"
  arguments = ["vpn_type"]
  spellings = ["RouteBased", "PolicyBased"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway_connection" {
  id        = "virtual-network-gateway-connection-dh-group"
  in        = "ipsec_policy"
  arguments = ["dh_group"]
  spellings = ["DHGroup1", "DHGroup14", "DHGroup2", "DHGroup2048", "DHGroup24", "ECP256", "ECP384", "None"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway_connection" {
  id        = "virtual-network-gateway-connection-ike-encryption"
  in        = "ipsec_policy"
  arguments = ["ike_encryption"]
  spellings = ["AES128", "AES192", "AES256", "DES", "DES3", "GCMAES128", "GCMAES256"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway_connection" {
  id        = "virtual-network-gateway-connection-ike-integrity"
  in        = "ipsec_policy"
  arguments = ["ike_integrity"]
  spellings = ["GCMAES128", "GCMAES256", "MD5", "SHA1", "SHA256", "SHA384"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway_connection" {
  id        = "virtual-network-gateway-connection-ipsec-encryption"
  in        = "ipsec_policy"
  arguments = ["ipsec_encryption"]
  spellings = ["AES128", "AES192", "AES256", "DES", "DES3", "GCMAES128", "GCMAES192", "GCMAES256", "None"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway_connection" {
  id        = "virtual-network-gateway-connection-ipsec-integrity"
  in        = "ipsec_policy"
  arguments = ["ipsec_integrity"]
  spellings = ["GCMAES128", "GCMAES192", "GCMAES256", "MD5", "SHA1", "SHA256"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway_connection" {
  id        = "virtual-network-gateway-connection-pfs-group"
  in        = "ipsec_policy"
  arguments = ["pfs_group"]
  spellings = ["ECP256", "ECP384", "None", "PFS1", "PFS14", "PFS2", "PFS2048", "PFS24", "PFSMM"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}

respell "azurerm_virtual_network_gateway_connection" {
  id        = "virtual-network-gateway-connection-type"
  arguments = ["type"]
  spellings = ["ExpressRoute", "IPsec", "Vnet2Vnet"]
  source    = "3.0 upgrade guide: Case Sensitivity Changes"
}
