//! How much of a PostgreSQL server's certificate is checked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{
    WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature,
    verify_tls13_signature_with_raw_key,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::der::{Decode, Encode};
use x509_cert::spki::SubjectPublicKeyInfoOwned;
use x509_cert::{Certificate, Version};

use crate::store::OpenError;

const UNCHECKABLE: &str = "its certificate is of version 1, whose name and signer cannot be checked: use sslmode=verify-ca \
                           with that certificate itself as sslrootcert, or give the server one with a subjectAltName";

pub enum Trust {
    /// Encrypted, but the server is not identified.
    Anyone,
    SignedBy(PathBuf),
    /// Without a file, the public authorities.
    NamedAndSignedBy(Option<PathBuf>),
}

#[derive(Debug)]
struct Verifier {
    authorities: Option<Authorities>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

#[derive(Debug)]
struct Authorities {
    roots: RootCertStore,
    /// A self-signed server is trusted by naming its own certificate.
    exact: Vec<CertificateDer<'static>>,
}

pub fn connector(trust: &Trust) -> Result<MakeRustlsConnect, OpenError> {
    #[allow(
        deprecated,
        reason = "it lacks only post-quantum key exchange, and the gateway needs ring anyway"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let verifier = Verifier {
        authorities: match trust {
            Trust::Anyone => None,
            Trust::SignedBy(file) | Trust::NamedAndSignedBy(Some(file)) => Some(Authorities::read(file)?),
            Trust::NamedAndSignedBy(None) => Some(Authorities::public()),
        },
        checks_name: matches!(trust, Trust::NamedAndSignedBy(_)),
        algorithms: provider.signature_verification_algorithms,
    };
    let config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(|error| OpenError::Address(error.to_string()))?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    Ok(MakeRustlsConnect::new(config))
}

impl Authorities {
    fn public() -> Self {
        Self { roots: webpki_roots::TLS_SERVER_ROOTS.iter().cloned().collect(), exact: Vec::new() }
    }

    fn read(file: &Path) -> Result<Self, OpenError> {
        let exact: Vec<_> =
            CertificateDer::pem_file_iter(file).into_iter().flatten().map_while(Result::ok).collect();
        if exact.is_empty() {
            return Err(OpenError::Address(format!(
                "no PEM certificate can be read from {}",
                file.display()
            )));
        }
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(exact.iter().cloned());
        Ok(Self { roots, exact })
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        server: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if let Some(Authorities { roots, exact }) = &self.authorities {
            if first_version_key(server).is_some() {
                let is_trusted = exact.contains(server) && !self.checks_name;
                return is_trusted
                    .then(ServerCertVerified::assertion)
                    .ok_or(Error::General(UNCHECKABLE.into()));
            }
            let parsed = ParsedCertificate::try_from(server)?;
            if !exact.contains(server) {
                verify_server_cert_signed_by_trust_anchor(
                    &parsed,
                    roots,
                    intermediates,
                    now,
                    self.algorithms.all,
                )?;
            }
            if self.checks_name {
                verify_server_name(&parsed, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let Some(key) = first_version_key(server) else {
            return verify_tls12_signature(message, server, signature, &self.algorithms);
        };
        let of_scheme = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signature.scheme);
        let (key, signature) = (key.subject_public_key.raw_bytes(), signature.signature());
        let is_signed = of_scheme
            .flat_map(|(_, all)| *all)
            .any(|it| it.verify_signature(key, message, signature).is_ok());
        is_signed.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match first_version_key(server).and_then(|key| key.to_der().ok()) {
            Some(key) => {
                verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms)
            }
            None => verify_tls13_signature(message, server, signature, &self.algorithms),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

/// The key of a version 1 certificate, which `openssl x509 -req` makes and rustls does not read.
fn first_version_key(certificate: &CertificateDer<'_>) -> Option<SubjectPublicKeyInfoOwned> {
    let signed = Certificate::from_der(certificate).ok()?.tbs_certificate;
    (signed.version == Version::V1).then_some(signed.subject_public_key_info)
}
